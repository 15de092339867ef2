"""Drawing the report's pictures, and saving it as HTML or PDF."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTextDocument

from simulator.analysis.metrics.classification import Criterion
from simulator.errors import FileError
from simulator.formats.text import replace_with
from simulator.gui.actions.exporting import Figure, image_of
from simulator.gui.actions.player import Player
from simulator.gui.panels.base import Panel
from simulator.gui.panels.network.panel import NetworkPanel
from simulator.gui.panels.results.experiment import ExperimentPanel
from simulator.gui.panels.results.scores import ScoresPanel
from simulator.gui.panels.training.curve import CurvePanel
from simulator.gui.widgets import theme
from simulator.i18n import tr
from simulator.workspace.coursework.fitting import tested_sets
from simulator.workspace.projects.report import report_html
from simulator.workspace.projects.report_page import Picture
from simulator.workspace.runs.validation import ValidationCurve
from simulator.workspace.session import Session

_WIDTH, _HEIGHT = 600, 300


def _picture(panel: Panel, figure: Figure) -> Picture:
    """From a panel of its own, so that it does not matter how the window is arranged."""
    figure.setFixedSize(_WIDTH, _HEIGHT)
    panel.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    panel.show()
    panel.grab()  # Plots settle their axes while they paint.
    panel.refresh()
    panel.grab()
    buffer = QBuffer()
    image_of(figure).save(buffer, "PNG")  # type: ignore[call-overload]
    panel.close()
    panel.deleteLater()
    return Picture(bytes(buffer.data().data()), _WIDTH, _HEIGHT)


def _pictures(session: Session, criterion: Criterion, curve: CurvePanel) -> dict[str, Picture]:
    pictures, view = {}, session.onlooker()
    view.earlier = tuple(
        each for each in view.earlier if each.is_about(view.network, view.state.start)
    )
    if view.network.units:
        network = NetworkPanel(view)
        pictures["network"] = _picture(network, network.canvas)
    if view.earlier or (view.run and view.run.curve.epochs):
        ValidationCurve(view).measured()
        copy = CurvePanel(view)
        copy.measure.setCurrentIndex(curve.measure.currentIndex())
        copy.logarithmic.setChecked(curve.logarithmic.isChecked())
        copy.name_measure = True
        pictures["curve"] = _picture(copy, copy.plot)
    for each, (_, scores) in tested_sets(view.state, criterion) if view.answers.layout else ():
        if scores and scores.regressions:
            panel = ScoresPanel(view)
            panel.show_file("", scores)
            pictures[f"scores {each.role.name}"] = _picture(panel, panel.plot)
    if view.own_experiment:
        experiment = ExperimentPanel(view, player := Player(view, curve))
        experiment.refresh()
        if experiment.sheet:  # Then the plot is a tab, which must be in front.
            experiment.tabs.setCurrentWidget(experiment.plot)
        pictures["experiment"] = _picture(experiment, experiment.plot)
        player.deleteLater()
    return pictures


def save_report(session: Session, path: Path, criterion: Criterion, curve: CurvePanel) -> None:
    """The error curve is drawn with the measure and the scale that `curve` shows."""
    suffix = path.suffix.lower()
    if suffix not in (".html", ".htm", ".pdf"):
        raise FileError(tr("a report's name ends in .html or .pdf"), path=path)
    session.pause()
    with theme.for_paper():
        page = report_html(session, _pictures(session, criterion, curve), criterion)
    replace_with(path, _as_pdf(page) if suffix == ".pdf" else page.encode())


def _as_pdf(page: str) -> bytes:
    buffer, document = QBuffer(), QTextDocument()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("SNNS Lab")  # By this it is known as ours, and may be replaced.
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(), QPageLayout.Unit.Millimeter)  # Qt adds 2 cm of its own.
    document.setHtml(page.replace("margin: 2em auto", "font-size: 9pt"))
    document.print_(writer)
    return bytes(buffer.data().data())
