"""Teach or ask: pick a row, then give the answer or just hear the network's."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from simulator.analysis.explain.terms import figure
from simulator.analysis.metrics.classes import class_names, class_threshold
from simulator.analysis.views.weight_tables import BIAS, Weight
from simulator.gui.panels.base import CENTRE, RIGHT, Canvas, Panel, smaller
from simulator.gui.stage.buttons import Button
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, choice, column, label, row
from simulator.i18n import decimal, tr
from simulator.kernel.graph.updates import update_of
from simulator.workspace.interactive.teaching import Taught, teach
from simulator.workspace.interactive.walkthrough import has_phases
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.training import Training
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import weight_columns

_MOST_COLUMNS, _MOST_ROWS = 7, 500


class Slate(Canvas):
    """One output unit's inputs, weights and answer."""

    def __init__(
        self,
        panel: "TeachPanel",
        documents: Documents,
        runs: Runs,
        view: View,
        selection: Selection,
    ) -> None:
        super().__init__(panel, tr("Inputs, weights and answer"), partial(weight_columns, view))
        self.documents, self.runs = documents, runs
        self.view, self.selection = view, selection
        self.owner = panel

    def draw(self, painter: QPainter) -> None:
        network, signals = self.documents.network, self.view.signals()
        if not signals or not self.view.answers.available:
            self.draw_notice(
                painter, self.runs.obstacle or tr("The network cannot answer these patterns.")
            )
            return
        chosen = [unit for unit in self.selection.units if unit not in network.inputs]
        unit = chosen[0] if chosen else int(update_of(network).answering(network)[0])
        sources = network.links.sources[network.links.targets == unit].tolist()
        weights = [Weight(source, unit) for source in sources[:_MOST_COLUMNS]]
        if network.biases[unit]:
            weights.append(Weight(BIAS, unit))
        now = np.array([weight.value(network) for weight in weights], dtype=float)
        taught = self.owner.latest
        table = [
            (
                "",
                [
                    tr("bias")
                    if w.source == BIAS
                    else network.units[w.source].name or str(w.source + 1)
                    for w in weights
                ],
            ),
            (
                tr("input"),
                ["" if w.source == BIAS else _plain(signals.output[w.source]) for w in weights],
            ),
            (tr("weight"), list(map(_plain, now))),
        ]
        if taught:
            before = np.array([weight.value(taught.before) for weight in weights], dtype=float)
            table.append(
                (
                    tr("change"),
                    ["+" * (c > 0) + _plain(c) for c in (now - before).round(12).tolist()],
                )
            )
        elif self.panel.on_stage:
            table.append((tr("change"), [""] * len(weights)))
        answer = tr("Unit {unit}: net input {net}, so it answers {output}").format(
            unit=network.units[unit].name or unit + 1,
            net=_plain(round(signals.net[unit], 12)),
            output=_plain(signals.output[unit]),
        )
        answer += " …" * (len(sources) > _MOST_COLUMNS)
        if (targets := self.view.targets()) is not None and unit in network.outputs:
            target = _plain(targets[network.outputs == unit][0])
            answer += "\n" + tr("The target is {target}").format(target=target)
        self._draw_table(painter, table, answer)

    def _draw_table(
        self, painter: QPainter, table: list[tuple[str, list[str]]], answer: str
    ) -> None:
        if self.panel.on_stage:
            letters = self.fontMetrics().height()
            fitting = min(self.height() / 10, self.width() / (4 + 3.2 * len(table[0][1]))) / letters
            painter.setFont(smaller(self.font(), min(1.8, max(0.85, fitting))))
        colours, metrics = theme.current(), painter.fontMetrics()
        line = min(2.2 * metrics.height(), self.height() / 6.5)
        titles = tr("input"), tr("weight"), tr("change")
        left = 16 + max(map(metrics.horizontalAdvance, titles))
        width = min(6 * metrics.height(), (self.width() - left - 6) / max(1, len(table[0][1])))
        edge = theme.scaled(1.5)
        for at, (title, cells) in enumerate(table):
            painter.setPen(QColor(colours.faint))
            painter.drawText(QRectF(0, at * line, left - 8, line), RIGHT, title)
            for place, text in enumerate(cells):
                box = QRectF(left + place * width, at * line, width, line)
                box.adjust(edge, edge, -edge, -edge)
                if at:
                    painter.fillRect(box, QColor(colours.chrome))
                painter.setPen(QColor(colours.highlight if at == 3 else colours.ink))
                painter.drawText(
                    box, CENTRE, metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(width))
                )
        bold = smaller(painter.font(), 0.8 if self.panel.on_stage else 1)
        bold.setBold(True)
        painter.setFont(bold)
        painter.setPen(QColor(colours.ink))
        painter.drawText(
            QRectF(4, 4 * line, self.width() - 8, 2.5 * line),
            CENTRE | Qt.TextFlag.TextWordWrap,
            answer,
        )


def _plain(value: float) -> str:
    return figure(value) if 1e-4 <= abs(value) < 1e4 else decimal(value, "z.2g")


class TeachPanel(Panel):
    def __init__(
        self, documents: Documents, runs: Runs, view: View, selection: Selection, training: Training
    ) -> None:
        super().__init__()
        self.documents, self.runs = documents, runs
        self.view, self.training = view, training
        self.rows, self.answers = choice(tr("Row")), choice(tr("The right answer"))
        self.rows.activated.connect(self._ask)
        self.ask = action(
            self,
            tr("Ask"),
            lambda: self._ask(view.pattern),
            tip=tr("Present the row, and change nothing"),
        )
        self.teach = action(
            self,
            tr("Teach"),
            self._teach,
            tip=tr("Give the right answer, and let the rule learn from it"),
        )
        self.next = action(self, tr("Next row"), self._next)
        self.slate = Slate(self, documents, runs, view, selection)
        self.teach_on_stage = Button(self.teach)
        self.teach_on_stage.hide()
        self.outcome = label(wrap=True, faint=True)
        self._patterns: object = None
        self.setLayout(
            column(
                self.backstage(
                    column(
                        row(label(tr("Row")), self.rows, button(self.next), None, button(self.ask)),
                        row(label(tr("The right answer")), self.answers, None, button(self.teach)),
                    )
                ),
                self.slate,
                row(None, self.teach_on_stage, None),
                self.backstage(column(self.outcome)),
                margin=4,
            )
        )

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self.teach_on_stage.show()

    @property
    def latest(self) -> Taught | None:
        """The last teaching, while its result is what is on show."""
        taught = Taught(*self.view.taught) if self.view.taught else None
        current = (
            taught and taught.after is self.documents.network and taught.row == self.view.pattern
        )
        return taught if current else None

    def _ask(self, row: int) -> None:
        self.view.taught = None
        self.view.show(row)

    def _next(self) -> None:
        self._ask((self.view.pattern + 1) % len(self.view.answers.patterns or [0]))

    def _teach(self) -> None:
        chosen = self.answers.currentIndex()
        parts = self.documents, self.runs, self.view, self.training
        teach(*parts, self.view.pattern, chosen - 1 if chosen > 0 else None)

    def refresh(self) -> None:
        patterns = self.view.answers.patterns
        if patterns is not self._patterns:
            self._patterns = patterns
            self.rows.clear()
            self.answers.clear()
            if patterns:
                self.rows.addItems(
                    [patterns.label(at)[:20] for at in range(min(len(patterns), _MOST_ROWS))]
                )
                self.answers.addItem(tr("the row's target"))
            if patterns and class_threshold(patterns) is not None:
                self.answers.addItems(class_names(patterns, self.documents.network))
        if not self.rows.view().isVisible():
            self.rows.setCurrentIndex(self.view.pattern)
        self.teach.setEnabled(has_phases(self.runs) and self.view.answers.available)
        for command in (self.ask, self.next):
            command.setEnabled(self.view.answers.available)
        text = tr("Asking changes nothing. Teaching applies the learning rule to this row.")
        if taught := self.latest:
            text = (
                tr("Taught, and the weights changed.")
                if taught.changed
                else tr("Taught, and no weight needed to change.")
            )
        self.outcome.setText(text)
        self.slate.redraw()
