"""The report: one self-contained page with the network, settings, curves, scores and notes.

Its HTML is plain enough for Qt to lay out as a PDF too.
"""

import base64
import datetime
import html
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from simulator import __version__
from simulator.analysis.assessment import CRITERION_TITLES, Scores, TextTable, assess
from simulator.analysis.classification import Criterion
from simulator.analysis.scores import correct_means, evaluate
from simulator.i18n import tr
from simulator.kernel.checks import pattern_problems
from simulator.kernel.stopping import STOPPING_TITLES
from simulator.model.grid import layers_of
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole

_WIDEST_MATRIX, _MOST_COLUMNS, _MOST_ROWS = 12, 6, 200
_STYLE = (
    "body { font-family: sans-serif; max-width: 46em; margin: 2em auto; color: #111 }"
    "table { border-collapse: collapse } th { background: #eceef1 } img { max-width: 100% }"
)


class Picture(NamedTuple):
    png: bytes
    width: int
    height: int


def set_scores(session: Session, criterion: Criterion) -> Iterator[tuple[int, Scores]]:
    """For each set in use that can be scored, its place among the open sets and its scores."""
    network, layout = session.network, session.answers.layout
    for at, each in enumerate(session.state.sets):
        patterns = each.patterns
        usable = each.role is not SetRole.SPARE and patterns.output_count and len(network.outputs)
        if layout and usable and not any(pattern_problems(network, patterns)):
            found = evaluate(network, patterns, layout)
            yield at, assess(found.patterns, found.outputs, network, criterion)


def report_html(session: Session, pictures: Mapping[str, Picture], criterion: Criterion) -> str:
    """`pictures` may hold "network", "curve", "experiment", and "scores 0" and so on."""
    state = session.state
    name = session.project.title if session.project.path else state.source.title
    title = tr("Report: {name}").format(name=name.rpartition(".")[0] or name)

    def picture(key: str, description: str) -> str:
        if not (found := pictures.get(key)):
            return ""
        source = "data:image/png;base64," + base64.b64encode(found.png).decode()
        size = f'width="{found.width}" height="{found.height}" style="height: auto"'
        return f'<p><img src="{source}" {size} alt="{html.escape(description)}"></p>'

    parts = [
        _tagged("h1", title),
        _tagged("p", f"{datetime.date.today()} · SNNS Lab {__version__}"),
    ]
    if state.notes.strip():
        parts += [
            _tagged("h2", tr("Notes")),
            f'<p style="white-space: pre-wrap">{html.escape(state.notes)}</p>',
        ]
    parts += [
        _tagged("h2", tr("Network")),
        _table(_network_table(session)),
        picture("network", tr("Network")),
    ]
    parts += [_tagged("h2", tr("Patterns")), _table(_data_table(state.sets)), *_coding(session)]
    parts += [
        _tagged("h2", tr("Training")),
        _table(_training_table(session)),
        picture("curve", tr("Error curve")),
    ]
    parts.append(_tagged("p", tr("SSE is Σ(target − output)², without the textbook's ½.")))
    for at, scores in set_scores(session, criterion):
        each = state.sets[at]
        parts.append(_tagged("h2", f"{tr('Scores')}: {tr(each.role.value)} ({each.source.title})"))
        rule = f" ({tr(CRITERION_TITLES[criterion])})" if scores.classification else ""
        parts += [_tagged("p", scores.headline() + rule), _table(_narrowed(scores))]
        parts.append(picture(f"scores {at}", tr("Predicted against actual")))
        if scores.classification:
            parts.append(_tagged("p", error_types()))
    if experiment := session.experiment:
        varied = len(experiment.plan.variations)
        parts += [_tagged("h2", tr("Experiment")), *_in_parts(experiment.summary_table(), varied)]
        parts.append(_tagged("p", correct_means()) * (experiment.plan.threshold is not None))
        parts.append(picture("experiment", tr("Experiment")))
        parts += _in_parts(experiment.runs_table(), 1 + varied)
    head = f'<meta charset="utf-8">{_tagged("title", title)}<style>{_STYLE}</style>'
    return (
        f"<!doctype html>\n<html><head>{head}</head><body>\n"
        + "\n".join(parts)
        + "\n</body></html>\n"
    )


def error_types() -> str:
    return tr("Type I: a class's own patterns that were rejected. Type II: others accepted as it.")


def _in_parts(table: TextTable, keys: int) -> Iterator[str]:
    """A wide table as several that fit the page. Each repeats the first `keys` columns."""
    header, rows = table
    step = max(2, _MOST_COLUMNS - keys)
    for start in range(keys, len(header), step):
        part = [[*line[:keys], *line[start : start + step]] for line in (header, *rows)]
        yield _table((part[0], part[1:])) + "<p></p>"


def _tagged(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(text)}</{tag}>"


def _table(table: TextTable) -> str:
    header, rows = table
    lines = [f"<thead><tr>{''.join(_tagged('th', cell) for cell in header)}</tr></thead>"] * bool(
        header
    )
    lines += [
        f"<tr>{''.join(_tagged('td', cell) for cell in row)}</tr>" for row in rows[:_MOST_ROWS]
    ]
    text = f'<table border="1" cellspacing="0" cellpadding="4">{"".join(lines)}</table>'
    if len(rows) > _MOST_ROWS:
        note = tr("The first {shown} of {total} rows.")
        text += _tagged("p", note.format(shown=_MOST_ROWS, total=len(rows)))
    return text


def _narrowed(scores: Scores) -> TextTable:
    """A confusion matrix too wide for the page becomes a list of each class's confusions."""
    header, rows = scores.table()
    if not scores.classification or len(rows) <= _WIDEST_MATRIX:
        return header, rows
    return [tr("class"), tr("taken for"), *header[-2:]], [
        [
            row[0],
            ", ".join(
                f"{name}: {n}" for name, n in zip(header[1:-2], row[1:-2], strict=True) if n != "0"
            ),
            *row[-2:],
        ]
        for row in rows
    ]


def _network_table(session: Session) -> TextTable:
    network, rows = session.network, []
    inputs = set(network.inputs.tolist())
    fan_in = np.bincount(network.links.targets, minlength=len(network.units))
    for number, units in enumerate(layers_of(network) if network.units else [], 1):
        computed = [network.units[unit] for unit in units if unit not in inputs]
        functions = ", ".join(Counter(unit.activation_function for unit in computed))
        links = int(fan_in[units].sum())
        rows.append([str(number), str(len(units)), functions or tr("Input"), str(links)])
    return [tr("layer"), tr("units"), tr("Activation function"), tr("incoming links")], rows


def _data_table(sets: tuple[OpenSet, ...]) -> TextTable:
    header = [tr("Name"), tr("Role"), tr("patterns"), tr("inputs"), tr("outputs")]
    return header, [
        [
            each.source.title,
            tr(each.role.value),
            *map(str, (len(each.patterns), each.patterns.input_count, each.patterns.output_count)),
        ]
        for each in sets
    ]


def _coding(session: Session) -> list[str]:
    patterns = session.state.training_patterns
    if not (patterns and patterns.coding):
        return []
    rows = [
        [
            column.name,
            tr("Target") if column.is_target else tr("Input"),
            ", ".join(column.categories) or f"(x − {column.offset:.6g}) / {column.scale:.6g}",
        ]
        for column in patterns.coding.columns
    ]
    return ["<p></p>", _table(([tr("column"), tr("Role"), tr("coding")], rows))]


def _training_table(session: Session) -> TextTable:
    training, rule, stopping = session.state.training, session.rule, session.state.training.stopping
    rows = [[tr("Learning rule"), session.network.learning_function]]
    if rule:
        settings = rule.settings(named=training.settings)
        rows += [[tr(each.label), each.shown(settings[each.name])] for each in rule.parameters]
    rows += [
        [tr("Seed"), str(training.seed)],
        [tr("Shuffle every epoch"), tr("yes") if training.shuffle else tr("no")],
        [tr("Epochs trained"), str(trained := session.run.curve.epochs if session.run else 0)],
    ]
    rows += [[tr("Kept epoch"), str(session.epoch)]] * (session.epoch != trained)
    rows += [
        [tr(STOPPING_TITLES[key]), f"{value:g}"] for key, value in vars(stopping).items() if value
    ]
    if session.run and (
        changes := [
            c.trainer.epoch
            for c in session.run.checkpoints
            if c.after_change and 0 < c.trainer.epoch < session.epoch
        ]
    ):
        rows.append(
            [tr("Settings or weights changed at epochs"), ", ".join(map(str, changes[:30]))]
        )
    if session.stop_reason:
        rows.append([tr("Why it stopped"), tr(session.stop_reason.value)])
    return [], rows
