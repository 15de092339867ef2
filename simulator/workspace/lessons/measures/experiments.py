"""What a lesson can measure of the experiment."""

from simulator.analysis.experiments.statistics import SUCCESSES
from simulator.analysis.experiments.variations import knob_named
from simulator.formats.validation import one_of
from simulator.i18n import tr, tr_later
from simulator.workspace.lessons.measures.measure import Case, Measure
from simulator.workspace.lessons.words import Scope


def _success(case: Case, name: str) -> float | None:
    result = case.session.experiments.result
    rates = [rate for at in result.groups if (rate := result.rate(name, at))] if result else []
    runs = sum(rate.runs for rate in rates)
    return sum(rate.successes for rate in rates) / runs if runs else None


def _varied(scope: Scope, word: str) -> str:
    knob_named(word)  # For its complaint.
    return word.lower()


def _best(case: Case, name: str) -> float | None:
    """Values that are no numbers, such as the layers 4-4, cannot be compared."""
    result = case.session.experiments.result
    if not result or result.best is None:
        return None
    names = (each.name for each in result.plan.variations)
    values = dict(zip(names, result.plan.combinations[result.best].values, strict=True))
    try:
        return float(values.get(name, ""))
    except ValueError:
        return None


MEASURES = (
    Measure(
        "runs",
        tr_later("Runs of the experiment"),
        lambda case: (
            len(case.session.experiments.result.rows) if case.session.experiments.result else 0
        ),
    ),
    Measure(
        "folds",
        tr_later("Folds"),
        lambda case: case.session.experiments.result and case.session.experiments.result.plan.folds,
    ),
    Measure(
        "success correct|codes|binary|target",
        lambda scope, name: tr("{outcome}, as a share of the runs").format(
            outcome=tr(SUCCESSES[name].label)
        ),
        _success,
        (lambda scope, word: one_of(word, SUCCESSES),),
    ),
    Measure(
        "best SETTING",
        lambda scope, name: tr("{setting}, best on unseen patterns").format(
            setting=tr(knob_named(name).label)
        ),
        _best,
        (_varied,),
    ),
)
