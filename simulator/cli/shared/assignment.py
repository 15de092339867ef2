"""What `fit` and `protocol` share: the files and the choices that their options name."""

import argparse
from pathlib import Path

from simulator.cli.shared import importing
from simulator.cli.shared.training_options import wishes
from simulator.errors import UserError
from simulator.formats.files import is_pictures, is_table
from simulator.i18n import tr
from simulator.workspace.coursework import fitting
from simulator.workspace.coursework.data_sets import DataFile
from simulator.workspace.projects import project
from simulator.workspace.state import SetRole


def names_a_project(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == project.SUFFIX


def read_assignment(options: argparse.Namespace) -> fitting.Assignment:
    importing.check_suits(options.data, options)
    if not (is_table(options.data) or is_pictures(options.data)):
        importing.refuse_options(options, importing.COLUMNS, tr("{option} is for tables."))
    files = (
        (options.valid, SetRole.VALIDATION),
        (options.test, SetRole.TEST),
        (options.predict, SetRole.UNLABELLED),
    )
    for path, share in zip((options.valid, options.test), options.split or (), strict=False):
        if path and share:
            raise UserError(tr("Give each set either as a file or as a share in --split."))
    return fitting.Assignment(
        options.data,
        [DataFile(path, role) for path, role in files if path],
        importing.reading(options),
        importing.column_words(options),
        importing.recipe(options, fitting.USUAL_RECIPE),
        options.kind or "",
        options.hidden or "",
        wishes(options),
    )
