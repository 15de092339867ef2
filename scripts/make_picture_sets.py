"""Write the bundled pictures in patterns/ from their sources.

    python scripts/make_picture_sets.py FOLDER

FOLDER holds Fashion-MNIST's idx files. The digits come from scikit-learn.
"""

import gzip
import struct
import sys
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits

from simulator.analysis.data.pictures.collection import Request
from simulator.analysis.data.pictures.reading import read_pictures
from simulator.analysis.data.recipes import PictureChoices

FASHION_PICTURES = 6000


def write(name, pictures, labels):
    for kind, values in (("images-idx3", pictures), ("labels-idx1", labels)):
        header = struct.pack(f">I{values.ndim}I", 0x800 + values.ndim, *values.shape)
        data = gzip.compress(header + values.astype(np.uint8).tobytes(), mtime=0)
        Path(f"patterns/{name}-{kind}-ubyte.gz").write_bytes(data)


def main():
    digits = load_digits()
    write("digits", np.rint(digits.images * 255 / 16), digits.target)
    request = Request(PictureChoices(rows=FASHION_PICTURES))
    fashion = read_pictures([Path(sys.argv[1])], request).first
    write("fashion", fashion.pixels.reshape(-1, 28, 28), np.array(fashion.labels, dtype=int))


if __name__ == "__main__":
    main()
