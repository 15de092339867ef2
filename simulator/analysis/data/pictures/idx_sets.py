"""Reading a data set in MNIST's idx files: pictures, their labels, and the test set beside them."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from simulator.analysis.data.pictures.collection import (
    PictureCollection,
    Pictures,
    Request,
    taking_turns,
)
from simulator.analysis.data.splitting import Part, hinted_part
from simulator.errors import UserError
from simulator.formats.files import is_idx_name
from simulator.formats.pictures import limits
from simulator.formats.pictures.idx import IdxPair, read_images, read_values, stem_of
from simulator.i18n import tr
from simulator.model.picture_shape import PictureShape, reshaped
from simulator.model.table import listed

_ROWS_AT_ONCE = 1000


def with_companions(path: Path) -> list[Path]:
    """The file with its labels or its images, and a training file with its test files too."""
    own = stem_of(path.name)
    stems = {own, *(own.replace("train", word) for word in ("t10k", "test"))}
    found = [path]
    with suppress(OSError):
        beside = sorted(each for each in path.parent.iterdir() if is_idx_name(each.name))
        found += [each for each in beside if stem_of(each.name) in stems and each.is_file()]
    return list(dict.fromkeys(found))


def read_idx(pairs: list[IdxPair], request: Request) -> PictureCollection:
    by_part = {hinted_part(each.images.entry.place[-1]) or Part.TRAINING: each for each in pairs}
    if len(by_part) < len(pairs):
        message = tr("it holds several data sets, so choose one of these files: {names}")
        raise UserError(message.format(names=listed([each.images.entry.name for each in pairs])))
    parts = request.parts_among(by_part)
    own = by_part[parts[0]].shape
    width, height = request.size_for(own.columns, own.rows)
    channels = own.channels if request.colour is None else 3 if request.colour else 1
    shape, found, notices = PictureShape(channels, height, width), {}, []
    for part in parts:
        limits.check_file_count(by_part[part].count)
        limits.check_values(by_part[part].count, by_part[part].shape)
    for at, part in enumerate(parts):
        request.progress(at / len(parts))
        pair, name = by_part[part], by_part[part].images.entry.name
        found[part] = _pictures(pair, shape, 0 if at else request.choices.rows)
        if at:
            notices.append(tr("{name} was read as well.").format(name=name))
        elif len(parts) < len(pairs):
            notices.append(tr("Only {name} was read.").format(name=name))
        if not pair.labels:
            notices.append(tr("No file of labels lies beside {name}.").format(name=name))
        if pair.shape != shape:
            note = tr("The pictures were brought from {old} to {new}.")
            notices.append(note.format(old=str(pair.shape), new=str(shape)))
    return PictureCollection(shape, found, notices)


def _pictures(pair: IdxPair, shape: PictureShape, most: int) -> Pictures:
    labels = read_values(pair.labels, pair.count) if pair.labels else None
    rows = np.arange(pair.count) if labels is None else taking_turns(labels)
    rows = np.sort(rows[: most or None])
    limits.check_values(len(rows), shape)
    pixels = read_images(pair, int(rows[-1]) + 1)[rows].reshape(len(rows), -1)
    if pair.shape != shape:
        blocks = np.array_split(pixels, 1 + len(rows) // _ROWS_AT_ONCE)
        resized = (reshaped(block / 255, pair.shape, shape) * 255 for block in blocks)
        pixels = np.vstack([block.round().astype(np.uint8) for block in resized])
    return Pictures(pixels, () if labels is None else list(map(str, labels[rows].tolist())))
