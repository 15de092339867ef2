"""Pictures moved sideways, so that a network meets the same thing in different places."""

import numpy as np

from simulator.analysis.data.pictures.collection import PictureCollection, Pictures


def shifted(found: PictureCollection, most: int, seed: int) -> PictureCollection:
    """Each gets `most` more black columns, shared at random between its left and its right."""
    old, random = found.shape, np.random.default_rng(seed)
    new = old._replace(columns=old.columns + most)

    def moved(pictures: Pictures) -> Pictures:
        count = len(pictures.pixels)
        given, wide = pictures.pixels.reshape(count, *old), np.zeros((count, *new), np.uint8)
        for at, left in enumerate(random.integers(0, most + 1, count)):
            wide[at, ..., left : left + old.columns] = given[at]
        return pictures._replace(pixels=wide.reshape(count, new.size))

    return found._replace(shape=new, parts={key: moved(each) for key, each in found.parts.items()})
