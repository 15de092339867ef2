"""From whatever holds pictures to pattern sets, for the window, the terminal and Python alike."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from simulator.analysis.data.pictures.bundled import bundled_path, with_class_names
from simulator.analysis.data.pictures.collection import PictureCollection, Pictures, Request
from simulator.analysis.data.pictures.folders import read_folder
from simulator.analysis.data.pictures.idx_sets import read_idx, with_companions
from simulator.analysis.data.pictures.progress import tell_progress
from simulator.analysis.data.recipes import PictureChoices, Recipe, Scaling
from simulator.analysis.data.splitting import Part, hinted_part, split_stratified, usual_test_share
from simulator.errors import UserError, quoted
from simulator.formats.files import is_bundled_name, is_idx_name
from simulator.formats.pictures.idx import idx_pairs
from simulator.formats.pictures.listing import listing_of
from simulator.formats.text import naming
from simulator.i18n import tr
from simulator.model.coding import Coding, ColumnCoding, pixel_columns
from simulator.model.limits import check_pattern_size
from simulator.model.names import natural_key
from simulator.model.patterns import PatternSet
from simulator.model.picture_shape import PictureShape, background_of
from simulator.model.recoding import category_places, recoded, recoding_notices
from simulator.model.table import listed

Sets = dict[Part, PatternSet]


def read_pictures(paths: Sequence[Path], request: Request) -> PictureCollection:
    """Folders, zip files, pictures or idx files, or else the name of a bundled set."""
    first = paths[0]
    if is_bundled_name(first):
        return read_bundled(str(first), request)
    if all(is_idx_name(path.name) and path.is_file() for path in paths):
        paths = list(dict.fromkeys(each for path in paths for each in with_companions(path)))
        if request.only:  # The user has named the very file.
            request = replace(request, only=hinted_part(first.name) or Part.TRAINING)
    with naming(first), listing_of(paths) as listing:
        try:
            if pairs := idx_pairs(listing.entries):
                return with_class_names(read_idx(pairs, request), "", request.like)
            return read_folder(listing, request)
        finally:
            tell_progress(1)


def read_bundled(name: str, request: Request) -> PictureCollection:
    with listing_of(with_companions(bundled_path(name))) as listing:
        return with_class_names(read_idx(idx_pairs(listing.entries), request), name, request.like)


def picture_sets(found: PictureCollection, recipe: Recipe) -> tuple[Sets, list[str]]:
    """Each part as patterns in one coding, with the recipe's shares held out of the first."""
    if recipe.scaling in (Scaling.SYMMETRIC, Scaling.STANDARD):
        raise UserError(tr("Pixels always go from 0 to 1, so pictures take no other scaling."))
    parts = split_pictures(found, recipe)
    coding, sets, notices = recipe.like, {}, []
    for part, pictures in parts.items():
        given = _patterns(found, pictures, recipe.off)
        if coding is None:
            coding = given.coding
        elif not recipe.like and given.coding:  # One collection has one kind of background.
            given = replace(given, coding=replace(given.coding, background=coding.background))
        _check_classes(pictures, coding)
        patterns = recoded(given, coding)
        notices += recoding_notices(given, patterns)
        has_same = patterns.coding and coding and patterns.coding.columns == coding.columns
        sets[part] = replace(patterns, coding=coding) if has_same else patterns
    return sets, list(dict.fromkeys(notices))


def split_pictures(found: PictureCollection, recipe: Recipe) -> dict[Part, Pictures]:
    """A part that came in a folder of its own is not held out again."""
    (_, pictures), *others = found.parts.items()
    parts = {Part.TRAINING: pictures}
    for part, each in others:
        is_unlabelled = pictures.labels and not each.labels
        parts[Part.UNLABELLED if is_unlabelled else part] = each
    count = len(pictures.pixels)
    classes = np.unique(pictures.labels or [""] * count, return_inverse=True)[1]
    test, validation = recipe.test, recipe.validation
    if test is None:
        test = usual_test_share(count, classes) if pictures.labels else 0.0
    test, validation = test * (Part.TEST not in parts), validation * (Part.VALIDATION not in parts)
    if test or validation:
        contents: dict[bytes, int] = {}  # Copies of a picture stay on one side of the split.
        copies = np.array(
            [contents.setdefault(x.tobytes(), len(contents)) for x in pictures.pixels]
        )
        split = split_stratified(classes, validation, test, recipe.seed, [copies * 1.0])
        for part, rows in zip(Part, split, strict=False):
            if len(rows):
                labels, names = ([x[at] for at in rows] if x else () for x in pictures[1:])
                parts[part] = Pictures(pictures.pixels[rows], labels, names)
    return {part: parts[part] for part in Part if part in parts}


def class_names_of(found: PictureCollection, pictures: Pictures) -> tuple[str, ...]:
    present = set(pictures.labels)
    order = found.class_order if present <= set(found.class_order) else ()
    return tuple(order or sorted(present, key=natural_key)) if present else ()


def _patterns(found: PictureCollection, pictures: Pictures, off: float) -> PatternSet:
    shape, count, classes = found.shape, len(pictures.pixels), class_names_of(found, pictures)
    check_pattern_size(count, shape.size + len(classes))
    inputs, targets, columns = pictures.pixels / 255, np.zeros((count, 0)), pixel_columns(shape)
    if classes:
        target = ColumnCoding("class", is_target=True, categories=classes, off=off)
        places = {name: float(at) for at, name in enumerate(classes)}
        targets = target.encode(np.array([places[label] for label in pictures.labels]))
        columns = (*columns, target)
    coding = Coding(
        columns, names_from="file", picture=shape, background=background_of(inputs, shape)
    )
    names = tuple(pictures.names)
    return PatternSet(
        inputs, targets, names, column_names=coding.unit_names, coding=coding, picture=shape
    )


def _check_classes(pictures: Pictures, coding: Coding | None) -> None:
    targets = [each.column for each in coding.output_fields] if coding else []
    if len(targets) != 1 or not targets[0].categories:
        return
    names = sorted(set(pictures.labels), key=natural_key)
    places = category_places(names, targets[0])
    if unknown := [quoted(name) for name, at in zip(names, places, strict=True) if at < 0]:
        message = tr("the training pictures have no class {names}; theirs are {known}")
        known = listed(list(map(quoted, targets[0].categories)), 12)
        raise UserError(message.format(names=listed(unknown), known=known))


def open_pictures(
    path: Path, coding: Coding | None, wanted: Part, shape: PictureShape | None = None
) -> tuple[PatternSet, list[str]]:
    """One set for a network. Of a folder with parts for training and test, the wanted one."""
    found = read_pictures([path], Request(like=coding, only=wanted))
    if shape and not coding and found.shape.size != shape.size:
        choices = PictureChoices((shape.columns, shape.rows), shape.channels > 1)
        found = read_pictures([path], Request(choices, only=wanted))
    with naming(path):
        sets, notices = picture_sets(found, Recipe(like=coding))
    return sets[Part.TRAINING], found.notices + notices
