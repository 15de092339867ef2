"""Stepping through learning phase by phase, forwards and backwards."""

import html
from pathlib import Path

import numpy as np

from simulator.analysis.explain.arithmetic import Arithmetic
from simulator.analysis.explain.equations import ROW_LETTERS, typeset
from simulator.analysis.explain.phases import Kind, Phase, Walk, phases_of
from simulator.analysis.views.labels import short_names
from simulator.analysis.views.weight_tables import Weight
from simulator.errors import UserError
from simulator.formats.text import replacing
from simulator.i18n import tr
from simulator.kernel.training.trace import Trace, trace_next_pattern
from simulator.kernel.training.trainer import Trainer
from simulator.long_work import wait_for
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.training import Training
from simulator.workspace.parts.view import View

_MOST_UNITS_WRITTEN = 40  # Per phase of a worked example.


def next_phase(view: View, training: Training) -> None:
    """In a stack, the window moves on to the next unit."""
    walk = view.walk
    if view.answers.network.stack:
        _step_through_stack(view, 1)
        return
    if walk is None or walk.finished:
        walk = _first_phase(training.ready_run(tr("Step")).trainer)
    else:
        walk = walk._replace(at=walk.at + 1)
        if walk.finished:
            training.step_pattern()
    view.show_walk(walk)


def _first_phase(trainer: Trainer) -> Walk:
    """Of its next pattern."""

    def traced() -> Walk:
        return Walk(trace := trace_next_pattern(trainer), phases_of(trace), 0)

    return wait_for(tr("Working…"), traced)


def has_phases(runs: Runs) -> bool:
    trainer = runs.current and runs.current.trainer
    return bool(trainer and not (trainer.rule.has_own_loop or trainer.layout.stack))


def can_go_on(runs: Runs, view: View) -> bool:
    return bool(view.answers.network.stack) or has_phases(runs)


def can_go_back(runs: Runs, view: View) -> bool:
    if view.answers.network.stack:
        return view.probe.position is not None
    begun = view.walk or (runs.current and runs.current.trainer.presented)
    return bool(begun) and has_phases(runs)


def _step_through_stack(view: View, step: int) -> None:
    from simulator.workspace.stacks.probing import Probing  # The window starts without it.

    Probing(view).step(step)


def previous_phase(runs: Runs, view: View, training: Training) -> None:
    walk, run = view.walk, runs.current
    if view.answers.network.stack:
        _step_through_stack(view, -1)
        return
    if not run:
        raise UserError(runs.obstacle)
    if walk and walk.at:
        if walk.finished:
            training.rewind(run.trainer.presented - 1)
        view.show_walk(walk._replace(at=walk.at - 1))
        return
    before = run.trainer.presented - 1
    earlier = wait_for(tr("Working…"), run.trainer_at, before) if before >= 0 else None
    if earlier and earlier.presented == before:
        trace, phases, _ = _first_phase(earlier)
        at = len(phases) - 1
        if run.just_changed:  # That pattern's update no longer leads to what is shown.
            training.rewind(earlier.presented)
            at -= 1
        view.show_walk(Walk(trace, phases, at))
    else:
        view.show_walk(None)


def focus_of(documents: Documents, selection: Selection, walk: Walk) -> int | Weight | None:
    """What is selected, if this phase concerns it. Otherwise a unit that is at work."""
    network, phase, links = documents.network, walk.phase, selection.links
    ends: list[int] = list(selection.units)
    if links:
        weight = Weight(int(network.links.sources[links[0]]), int(network.links.targets[links[0]]))
        if phase.kind is Kind.UPDATE:
            return weight
        ends = [weight.target, weight.source]
    working = [unit for unit in ends if unit in phase.units] or phase.units.tolist()
    return working[0] if working else None


def phase_html(
    documents: Documents, view: View, selection: Selection, row_letters: int = ROW_LETTERS
) -> str:
    walk = view.walk
    assert walk
    if walk.phase.kind is Kind.PRESENT:
        return _section(walk.trace, walk.phase, walk.phase.units[:12].tolist(), row_letters)
    focus = focus_of(documents, selection, walk)
    if focus is None:
        return html.escape(tr("There is no error to mend, so nothing changes."))
    names = short_names(documents.network)
    name = (
        focus.label(documents.network)
        if isinstance(focus, Weight)
        else tr("Unit {label}").format(
            label=names[focus] if names else documents.network.label(focus)
        )
    )
    section = _section(walk.trace, walk.phase, [focus], row_letters)
    return f'<p class="remark">{html.escape(name)}</p>{section}'


def _section(
    trace: Trace,
    phase: Phase,
    foci: list[int] | list[int | Weight],
    row_letters: int = ROW_LETTERS,
) -> str:
    arithmetic = Arithmetic(trace)
    lines = [line for focus in foci for line in arithmetic.lines(phase, focus)]
    if phase.kind is Kind.ERROR:  # Each output ends with the same sum.
        lines = [*(line for line in lines if line != lines[-1]), lines[-1]]
    if phase.kind is Kind.UPDATE and not trace.before.plan.per_pattern and trace.before.rule.step:
        lines.insert(
            0,
            tr(
                "G adds up δ·o over the N patterns since the last update; ′ marks a previous value."
            ),
        )
    return typeset(lines, row_letters)


def save_worked_example(documents: Documents, runs: Runs, view: View, path: Path) -> None:
    """Every phase of the present pattern, for every unit, as a page of its own."""
    if not runs.current:
        raise UserError(runs.obstacle)
    trace = view.walk.trace if view.walk else trace_next_pattern(runs.current.trainer)
    trainer = trace.before
    title = html.escape(tr("Worked example: {name}").format(name=documents.network.name))
    in_use = trainer.rule.parameters_in_use(trainer.settings)
    goal = tr("The weights go down E = ½ SSE. Numbers are rounded to four digits.")
    if trainer.chosen_loss:
        goal = tr("The weights go down the loss E. Numbers are rounded to four digits.")
    facts = [
        tr(trainer.rule.title),
        *(f"{tr(p.label)} = {p.shown(trainer.settings[p.name])}" for p in in_use),
    ]
    parts = [
        f'<!doctype html><meta charset="utf-8"><title>{title}</title>',
        "<style>body { font-family: serif; max-width: 50em; margin: 2em auto }"
        " td { vertical-align: baseline } .remark { color: #555 }</style>",
        f"<h1>{title}</h1><p>{html.escape(' · '.join(facts))}</p>",
        f"<p>{html.escape(tr('Epoch {epoch}').format(epoch=trainer.epoch + 1))}. "
        + html.escape(goal)
        + "</p>",
    ]
    for number, phase in enumerate(phases_of(trace), 1):
        units = np.sort(phase.units)[:_MOST_UNITS_WRITTEN].tolist()
        parts += [
            f"<h2>{number}. {html.escape(phase.title(trace))}</h2>",
            _section(trace, phase, units),
        ]
        if len(units) < len(phase.units):
            left_out = tr("The other {count} units work alike.").format(
                count=len(phase.units) - len(units)
            )
            parts.append(f"<p>{html.escape(left_out)}</p>")
    with replacing(path) as stream:
        stream.write("\n".join(parts))
