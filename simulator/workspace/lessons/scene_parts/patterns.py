"""A scene's pattern sets: written out, generated, or from a file, a table or pictures."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from simulator.analysis.data.columns.traits import holds_class_numbers
from simulator.analysis.data.generators import DataRecipe
from simulator.analysis.data.recipes import Choices, PictureChoices, Recipe, Scaling, parse_size
from simulator.analysis.reproductions.bit_patterns import generated_by_name
from simulator.errors import UserError
from simulator.formats.files import BUNDLED_PICTURES, is_table, open_as
from simulator.formats.pictures.packing import PackedPictures, unpacked
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.tables.opening import open_table
from simulator.formats.text import number
from simulator.formats.validation import Record, checked, inside, one_of, only_keys
from simulator.i18n import tr
from simulator.kernel.graph.checks import size_problems
from simulator.model.editing.pattern_editing import name_columns, with_noise
from simulator.model.network import Network
from simulator.model.patterns import PatternSet, levels
from simulator.model.recoding import with_own_targets
from simulator.workspace.coursework.data_sets import table_sets
from simulator.workspace.lessons.attachments import Home
from simulator.workspace.lessons.scene_parts.origins import check_found, file_of, origin_of
from simulator.workspace.lessons.tables import (
    PatternsTable,
    as_list,
    read_names,
)
from simulator.workspace.state import SetRole

SET_KEYS = {
    "patterns": SetRole.TRAINING,
    "validation": SetRole.VALIDATION,
    "test": SetRole.TEST,
    "unlabelled": SetRole.UNLABELLED,
}


def read_sets(
    table: Record, home: Home, role: SetRole, seed: int, network: Network
) -> dict[SetRole, PatternSet]:
    entries = checked(table, PatternsTable)
    origin = origin_of(
        table, "rows", "file", "example", "table", "pictures", "generator", "text", "packed"
    )
    if origin == "packed":
        only_keys(table, origin)
        return {role: _unpacked(entries.packed)}
    shares = "validation_share", "test_share"
    if origin == "pictures":
        only_keys(table, origin, "size", "shape", "shift", "seed", *shares, "own_targets")
        sets = _pictures(entries, entries.size if "size" in table else 0, role)
        return {r: with_own_targets(p) if entries.own_targets else p for r, p in sets.items()}
    if origin == "generator":
        only_keys(
            table, origin, "size", "noise", "classes", "derived", "bits", "seed", "test_share"
        )
        return _generated(entries, entries.size if "size" in table else None, role)
    if origin == "rows":
        only_keys(table, origin, "columns", "noise")
        patterns = _written_out(entries)
    elif origin == "text":
        only_keys(table, origin, "columns", "noise")
        patterns = parse_patterns(entries.text)[0]
    else:
        with file_of("patterns", table, home) as path:
            if is_table(path):
                only_keys(table, origin, "columns", "window", "scale", *shares)
                return _imported(entries, path, role, network)
            only_keys(table, origin, "columns", "noise")
            patterns = open_as(PatternSet, path).content
    if columns := _column_names(entries, patterns.input_count + patterns.output_count):
        patterns = name_columns(patterns, 0, columns)
    if (share := entries.noise) and len(patterns):
        off_on, first = levels(patterns.inputs), seed * len(patterns)
        rows = [with_noise(x, share, off_on, at) for at, x in enumerate(patterns.inputs, first)]
        patterns = replace(patterns, inputs=np.array(rows))
    return {role: patterns}


def _column_names(entries: PatternsTable, count: int) -> list[str]:
    if names := read_names("columns", entries.columns):
        check_found("columns", len(names), count)
    return list(map(str, names))


def recipe_of(entries: PatternsTable) -> DataRecipe:
    choices = entries.size, entries.noise, entries.classes, entries.test_share, entries.seed
    return DataRecipe(entries.generator, *choices)


def _generated(
    entries: PatternsTable, size: int | None, role: SetRole
) -> dict[SetRole, PatternSet]:
    recipe = recipe_of(entries)
    if role is not SetRole.TRAINING:
        recipe = replace(recipe, test_share=0.0)
    patterns, test = generated_by_name(recipe, size, entries.bits, as_list(entries.derived))
    return {role: patterns} | ({SetRole.TEST: test} if test else {})


def _unpacked(table: Record) -> PatternSet:
    try:
        return unpacked(checked(table, PackedPictures, "packed"))
    except ValueError as error:
        raise UserError(tr("the packed pictures are damaged")) from error


def _pictures(entries: PatternsTable, rows: int, role: SetRole) -> dict[SetRole, PatternSet]:
    from simulator.workspace.picture_examples import bundled_sets  # Pillow is slow to load.

    if role is not SetRole.TRAINING:  # They would be the training pictures again.
        raise UserError(tr("pictures belong in [patterns]; hold some out with test_share"))
    recipe = Recipe(
        validation=entries.validation_share,
        test=entries.test_share,
        seed=entries.seed,
        pictures=PictureChoices(parse_size(entries.shape) if entries.shape else (), rows=rows),
    )
    return bundled_sets(one_of(entries.pictures, BUNDLED_PICTURES), recipe, entries.shift)


def _imported(
    entries: PatternsTable, path: Path, role: SetRole, network: Network
) -> dict[SetRole, PatternSet]:
    if role is not SetRole.TRAINING:  # It would get a scaling of its own.
        raise UserError(tr("a table belongs in [patterns]; hold rows out of it with test_share"))
    table = open_table(path)
    if names := _column_names(entries, len(table.columns)):
        renamed = (replace(old, name=name) for old, name in zip(table.columns, names, strict=True))
        table = replace(table, columns=tuple(renamed))
    recipe = Recipe(
        Choices(),
        Scaling.UNIT if entries.scale else Scaling.NONE,
        validation=entries.validation_share,
        test=entries.test_share,
        window=entries.window,
    )
    sets = table_sets(path, table, recipe).sets
    if any(size_problems(network, sets[0].patterns)):  # Its class numbers are meant as numbers.
        numbers = {at: False for at, each in enumerate(table.columns) if holds_class_numbers(each)}
        sets = table_sets(path, table, replace(recipe, choices=Choices(nominal=numbers))).sets
    return {each.role: each.patterns for each in sets if each.role in SET_KEYS.values()}


def _written_out(entries: PatternsTable) -> PatternSet:
    """Each row is "name: inputs -> targets", with or without the name."""
    names: list[str] = []
    inputs: list[list[float]] = []
    targets: list[list[float]] = []
    for at, line in enumerate(as_list(entries.rows), 1):
        with inside(tr("row {number}").format(number=at)):
            name, _, numbers = line.rpartition(":")
            sides = [[number(word) for word in side.split()] for side in numbers.split("->")]
            if len(sides) != 2 or not all(sides):
                raise UserError(tr("write it as: {form}").format(form="0 1 -> 1"))
            names.append(name.strip())
            inputs.append(sides[0])
            targets.append(sides[1])
            check_found(tr("Inputs"), len(inputs[-1]), len(inputs[0]))
            check_found(tr("Targets"), len(targets[-1]), len(targets[0]))
    if not names:
        raise UserError(tr("{key} is missing").format(key="rows"))
    return PatternSet(np.array(inputs), np.array(targets), tuple(names) if any(names) else ())
