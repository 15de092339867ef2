import numpy as np
import pytest

from simulator.analysis.data.recipes import Missing, Recipe, Scaling
from simulator.analysis.experiments.folds import Sets, fold_numbers, fold_sets
from simulator.formats.files import open_file, save_file
from simulator.workspace.coursework.tables import TableImport
from simulator.workspace.examples import example_named

IRIS = example_named("iris").patterns_path.with_suffix(".csv")


def imported(path, scaling, **choices):
    importing = TableImport(path)
    importing.choose(Recipe(scaling=scaling, **choices), is_like=False)
    return Sets(*(each.patterns for each in importing.loaded().sets))


def in_own_units(patterns):
    columns = patterns.coding.unit_columns[: patterns.input_count]
    return patterns.inputs * [c.scale for c in columns] + [c.offset for c in columns]


def test_folds_are_seeded_and_stratified():
    patterns = imported(IRIS, Scaling.NONE).training
    numbers = fold_numbers(patterns, 5, 1)
    assert (numbers == fold_numbers(patterns, 5, 1)).all()
    assert (numbers != fold_numbers(patterns, 5, 2)).any()
    for fold in range(5):
        training, _, held_out = fold_sets(Sets(patterns), numbers, fold)
        assert held_out.targets.sum(axis=0).tolist() == [10, 10, 10] and len(training) == 120


@pytest.mark.parametrize(
    ("scaling", "measures", "wanted"),
    [
        (Scaling.UNIT, (np.min, np.max), (0, 1)),
        (Scaling.SYMMETRIC, (np.min, np.max), (-1, 1)),
        (Scaling.STANDARD, (np.mean, np.std), (0, 1)),
    ],
)
def test_scaling_is_fitted_again_without_the_held_out_fold(scaling, measures, wanted):
    whole = imported(IRIS, scaling, validation=0.2)
    numbers = fold_numbers(whole.training, 3, 1)
    for fold in range(3):
        training, validation, held_out = fold_sets(whole, numbers, fold)
        for measure, value in zip(measures, wanted, strict=True):
            assert measure(training.inputs, axis=0) == pytest.approx([value] * 4)
        assert in_own_units(held_out) == pytest.approx(
            in_own_units(whole.training)[numbers == fold]
        )
        assert in_own_units(validation) == pytest.approx(in_own_units(whole.validation))


def test_a_series_never_trains_on_a_held_out_target(tmp_path):
    (tmp_path / "series.csv").write_text("level\n" + "\n".join(map(str, range(40))))
    whole = imported(tmp_path / "series.csv", Scaling.NONE, window=3)
    numbers = fold_numbers(whole.training, 4, 1)
    for fold in range(4):
        training, _, held_out = fold_sets(whole, numbers, fold)
        assert (np.diff(held_out.targets.ravel()) == 1).all()
        assert not np.isin(held_out.targets, np.append(training.inputs, training.targets)).any()


@pytest.mark.parametrize(
    ("missing", "middle"), [(Missing.MEAN, np.mean), (Missing.MEDIAN, np.median)]
)
@pytest.mark.parametrize("scaling", [Scaling.NONE, Scaling.STANDARD])
def test_gaps_are_filled_again_without_the_held_out_fold(tmp_path, missing, middle, scaling):
    values = np.where(np.arange(24) % 4 == 1, np.nan, np.arange(24.0) ** 2)
    rows = (f"{'' if np.isnan(value) else value},{'ab'[at % 2]}" for at, value in enumerate(values))
    (tmp_path / "t.csv").write_text("\n".join(["x,class", *rows]))
    save_file(imported(tmp_path / "t.csv", scaling, missing=missing).training, tmp_path / "t.pat")
    whole = open_file(tmp_path / "t.pat").content
    numbers = fold_numbers(whole, 3, 1)
    for fold in range(3):
        training, _, held_out = fold_sets(Sets(whole), numbers, fold)
        filled = np.nan_to_num(values, nan=middle(values[(numbers != fold) & ~np.isnan(values)]))
        assert in_own_units(training).ravel() == pytest.approx(filled[numbers != fold])
        assert in_own_units(held_out).ravel() == pytest.approx(filled[numbers == fold])
