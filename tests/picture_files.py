"""Small pictures and folders of them, for the tests that read pictures."""

import gzip
import struct

import numpy as np
from PIL import Image

from simulator.analysis.data.pictures.collection import Request
from simulator.analysis.data.pictures.reading import read_bundled


def digits(count, classes=(0, 1, 2)):
    """Pairs of an 8x8 array and its label, with the classes in turn."""
    found = read_bundled("digits", Request()).first
    labels = np.array(found.labels, dtype=int)
    rows = np.transpose([np.flatnonzero(labels == each)[:count] for each in classes]).ravel()
    return list(zip(found.pixels[rows].reshape(-1, 8, 8), labels[rows].tolist(), strict=True))


def save(image, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    image = image if isinstance(image, Image.Image) else Image.fromarray(image)
    image.save(path, **options)
    return path


def write_folder(folder, pairs, names=None):
    for at, (pixels, label) in enumerate(pairs):
        save(pixels, folder / str(names[label] if names else label) / f"{at}.png")
    return folder


def write_idx(path, values, sizes=None):
    values = np.array(values, dtype=np.uint8)
    header = struct.pack(f">{values.ndim + 1}I", 0x800 + values.ndim, *(sizes or values.shape))
    data = header + values.tobytes()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def _lines(*lines):
    """Each point is two figures: tenths down, and tenths across."""
    return [[(int(down) / 10, int(across) / 10) for down, across in x.split()] for x in lines]


DRAWN_DIGITS = [
    _lines("15 23 42 62 83 95 87 68 48 27 15"),
    _lines("15 95"),
    _lines("23 14 16 27 47 74 93 98"),
    _lines("23 14 16 27 46 55 67 87 96 94 83"),
    _lines("14 62 68", "26 96"),
    _lines("17 13 43 46 57 87 96 94 83"),
    _lines("16 24 53 83 94 96 87 67 56 54 63"),
    _lines("12 18 94", "53 58"),
    _lines("16 14 23 33 67 87 96 94 83 73 37 27 16"),
    _lines("27 16 14 23 43 54 56 47 27 77 96 94"),
]
