"""The stage as a whole. Every size is that for 1366 by 768 pixels, times its scale."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from simulator.gui.actions.lesson_guide import Guide
from simulator.gui.actions.training_commands import Commands
from simulator.gui.panels.base import Panel
from simulator.gui.shell.workbench.panel_set import PanelSet
from simulator.gui.stage.buttons import Button
from simulator.gui.stage.controls import ControlRow
from simulator.gui.stage.playground import PlaygroundFrame
from simulator.gui.stage.scenery import Scenery
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, column, label, row
from simulator.gui.widgets.double_clicks import count_double_clicks_once
from simulator.gui.widgets.prose import Prose
from simulator.i18n import tr, with_minus_signs
from simulator.workspace.session import Session
from simulator.workspace.stage.cast import Cast, trouble_of
from simulator.workspace.stage.own_work import cast_of

DESIGN = QSize(1366, 768)
_TYPE, _FIGURES = 17, 21
_HEADLINES = (31, 29, 27, 25, 23, 21, 19, 17, 14)  # The largest that fits is used.
_MARGIN, _HEADLINE_HEIGHT, _BAR_HEIGHT, _TEXT_WIDTH = 32, 54, 64, 380
_LINE_SCALE = 1.6  # Lines and marks, against the workbench's.


class Stage(Panel):
    def __init__(
        self,
        session: Session,
        guide: Guide,
        commands: Commands,
        panels: PanelSet,
        leave: Callable[[], None],
    ) -> None:
        super().__init__()
        self.session, self.guide, self.scale = session, guide, 1.0
        self._commands = commands
        self.caption, self.headline = label(faint=True), Prose()
        self.figures, self.trouble = label(), label(wrap=True)
        self.scenery, self.controls = Scenery(panels), ControlRow(commands)
        self.text = panels["lesson"]
        self.text.go_on_stage("")
        self.show_text = action(self, tr("Text"), self.refresh, "F2", tr("The step's full text"))
        self.show_text.setCheckable(True)
        self.addActions(
            [
                self.show_text,
                action(self, tr("Next"), self._go_on, "PgDown"),
                action(self, tr("Back"), guide.back.trigger, "PgUp"),
            ]
        )
        self.do_button, self.next_button = Button(guide.do_it), Button(guide.next)
        self.do_button.widest = tr("Do it"), tr("Stop")
        text_button = Button(self.show_text)
        self._of_a_lesson = text_button, Button(guide.back), self.do_button, self.next_button
        count_double_clicks_once(text_button, self.do_button)
        self.leave_button = Button(action(self, tr("Workbench"), leave, tip=tr("All panels (F3)")))

        for each in (self.caption, self.headline):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.top, self.bar = QWidget(), QWidget()
        self.playground = PlaygroundFrame(session)
        self._top_row = row(
            self.caption, self.playground.band, self.leave_button, *self._of_a_lesson
        )
        self._top_row.setStretch(0, 1)
        self._top_row.setStretch(1, 1)
        self.top.setLayout(self._top_row)
        self.bar.setLayout(row(self.controls, None, self.figures))
        self._middle = row(self.playground.rail, self.scenery, self.text)
        self._middle.setStretch(1, 1)
        self._page = column(self.top, self.headline, self._middle, self.trouble, self.bar)
        self._page.setStretch(2, 1)
        self._page.setSizeConstraint(self._page.SizeConstraint.SetNoConstraint)
        self.setLayout(self._page)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._fitted: tuple[object, ...] = ()
        self._is_slide = False
        guide.changed.connect(self.refresh_soon)
        guide.leaving.connect(self._leave_step)
        guide.arrived.connect(self._arrive)

    def minimumSizeHint(self) -> QSize:
        return DESIGN / 2

    def cast(self) -> Cast:
        progress = self.guide.progress
        if progress and progress.is_open:
            return progress.cast(self.guide.shows_outcome)
        return cast_of(self.session)

    @contextmanager
    def as_slide(self) -> Iterator[None]:
        """Meanwhile, be without the buttons that lead elsewhere."""
        self._is_slide = True
        self.scenery.transition.end()
        try:
            with self.session.slow_figures.never_lagging():
                yield
        finally:
            self._is_slide = False
            self.refresh_soon()

    def refresh(self) -> None:
        cast, in_lesson = self.cast(), self.guide.lesson is not None
        focused = QApplication.focusWidget()
        has_focus = focused is not None and self.isAncestorOf(focused)
        for button in self._of_a_lesson:
            is_useless = button is self.do_button and not self.guide.do_it.isEnabled()
            button.setVisible(in_lesson and not (self._is_slide or is_useless))
        self.leave_button.setVisible(not self._is_slide)
        is_done = self.guide.shows_outcome
        if self.next_button.strong != is_done or self.do_button.strong == is_done:
            self.do_button.strong, self.next_button.strong = not is_done, is_done
            for button in (self.do_button, self.next_button):
                button.updateGeometry()
                button.update()
        self.text.setVisible(in_lesson and self.show_text.isChecked())
        self.trouble.setText(trouble := self.guide.problem or trouble_of(self.session))
        self.trouble.setVisible(bool(trouble))
        in_playground = not in_lesson and self.session.documents.state.playground is not None
        for each in (self.caption, self.headline):
            each.setVisible(not in_playground)
        self.playground.follow(in_playground)
        self.controls.follow(cast.controls)
        self.figures.setText(with_minus_signs(cast.figures))
        self._fit(cast)
        self.scenery.follow(cast)
        if focused and has_focus and not focused.isVisible():
            self.setFocus()  # Qt would pick the Workbench button, which the next Space would press.
        if self.frames and self.isVisible():
            self.frames.leading = self.scenery.main

    def _leave_step(self) -> None:
        if self.isVisible():
            self.scenery.transition.start_from(self.scenery.shown)

    def _arrive(self) -> None:
        if self.isVisible():
            self.refresh()
            for panel in self.scenery.shown.values():
                if isinstance(panel, Panel):
                    panel.refresh()
            self.scenery.transition.move_to(self.scenery.shown, self.scenery)

    def _go_on(self) -> None:
        """Without a lesson, a clicker trains and pauses."""
        if self.guide.lesson:
            self.guide.go_on()
        else:
            self._commands.train.trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Some clickers send arrows. A control that has the focus gets them first."""
        if event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Space):
            self._go_on()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Up):
            self.guide.back.trigger()
        else:
            super().keyPressEvent(event)

    # Sizes.

    def _px(self, size: float) -> int:
        return round(size * self.scale)

    def _font(self, pixels: float, bold: bool = False) -> QFont:
        font = QFont(QApplication.font().family())
        font.setPointSizeF(pixels * self.scale * 72 / self.logicalDpiY())
        font.setBold(bold)
        return font

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible():
            self.restyle()
            self.refresh()

    def restyle(self) -> None:
        # A menu bar and a title bar take some height, which should not make the type smaller.
        self.scale = max(
            0.5, min(self.width() / DESIGN.width(), 1.12 * self.height() / DESIGN.height())
        )
        theme.set_scale(_LINE_SCALE * self.scale)
        palette, colours = QApplication.palette(), theme.current()
        palette.setColor(QPalette.ColorRole.Window, QColor(colours.paper))
        self.scenery.setPalette(palette)
        self.text.setPalette(palette)
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colours.bad))
        self.trouble.setPalette(palette)
        for widget in (self.scenery, self.text, self.trouble):
            widget.setFont(self._font(_TYPE))
        self.top.setFont(self._font(_TYPE - 1))
        self.playground.restyle(self._font(_TYPE - 1))
        margin = self._px(_MARGIN)
        self._page.setContentsMargins(margin, self._px(12), margin, 0)
        self._page.setSpacing(self._px(4))
        self._top_row.setSpacing(self._px(8))
        self.figures.setIndent(self._px(16))
        self._middle.setSpacing(self._px(16))
        self._middle.setContentsMargins(0, 0, 0, self._px(4))
        self.headline.setFixedHeight(self._px(_HEADLINE_HEIGHT))
        self.bar.setFixedHeight(self._px(_BAR_HEIGHT))
        self.text.setFixedWidth(self._px(_TEXT_WIDTH))
        self._fitted = ()

    def _fit(self, cast: Cast) -> None:
        """Type shrinks before anything is cut off."""
        room = self.width() - 2 * self._px(_MARGIN)
        wanted = cast.caption, cast.headline, self.controls.fields, len(cast.figures) // 4
        if wanted == self._fitted:
            return
        self._fitted = wanted
        self.headline.show_text(cast.headline)
        self.headline.setMinimumHeight(0)  # It would count as needed.
        for pixels in _HEADLINES:
            self.headline.setFont(self._font(pixels, bold=True))
            if self.headline.heightForWidth(room) <= self._px(_HEADLINE_HEIGHT):
                break
        self.headline.setFixedHeight(self._px(_HEADLINE_HEIGHT))
        for share in (1, 0.92, 0.84, 0.76, 0.68, 0.6):
            self.bar.setFont(self._font(_TYPE * share))
            self.figures.setFont(self._font(_FIGURES * share**1.5, bold=True))
            self.controls.follow(cast.controls)
            spare = self.figures.fontMetrics().horizontalAdvance("00000")
            if self.controls.least_width() + self.figures.sizeHint().width() + spare <= room:
                break
        self._page.activate()
        self._top_row.activate()
        letters = self.caption.fontMetrics()
        self.caption.setText(
            letters.elidedText(cast.caption, Qt.TextElideMode.ElideMiddle, self.caption.width())
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().paper))
            band = self.rect().adjusted(0, self.bar.y(), 0, 0)
            painter.fillRect(band, QColor(theme.current().chrome))
