"""Arrays as text that is short and exact: little-endian doubles, in Base64."""

import base64

import numpy as np

from simulator.model.arrays import Floats


def packed(values: Floats) -> str:
    return base64.b64encode(np.asarray(values, dtype="<f8").tobytes()).decode()


def unpacked(text: str, *shape: int) -> Floats:
    return (
        np.frombuffer(base64.b64decode(text, validate=True), "<f8")
        .astype(float)
        .reshape(shape or -1)
    )
