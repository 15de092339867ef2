"""Opening and saving, with the dialogs and questions that go with them."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

from simulator.errors import UserError
from simulator.gui.widgets import action, message_box
from simulator.i18n import tr
from simulator.workspace import documents
from simulator.workspace.documents import Loaded
from simulator.workspace.examples import Example
from simulator.workspace.session import Session
from simulator.workspace.state import Source

_MOST_RECENT = 10


class FileCommands:
    def __init__(self, window: QWidget, session: Session, settings: QSettings) -> None:
        self.window, self.session, self.settings = window, session, settings

    @property
    def recent(self) -> list[Path]:
        names = self.settings.value("recent", "", str)
        return [Path(name) for name in str(names).splitlines()]

    def _remember(self, paths: Sequence[Path]) -> None:
        recent = dict.fromkeys([*(path.resolve() for path in paths), *self.recent])
        self.settings.setValue("recent", "\n".join(map(str, list(recent)[:_MOST_RECENT])))

    @property
    def _folder(self) -> Path:
        return self.recent[0].parent if self.recent else Path.cwd()

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self.recent:
            text = f"{path.name}  ({path.parent})".replace("&", "&&")
            menu.addAction(action(menu, text, lambda path=path: self.open([path])))  # type: ignore[misc]
        if menu.isEmpty():
            menu.addAction(tr("No recent files")).setEnabled(False)

    def choose_files(self) -> list[Path]:
        filters = tr("Networks and patterns") + " (*.net *.pat *.NET *.PAT);;"
        names, _ = QFileDialog.getOpenFileNames(
            self.window, tr("Open"), str(self._folder), filters + tr("All files") + " (*)"
        )
        return [Path(name) for name in names]

    def open(self, paths: Sequence[Path], alone: bool = False) -> None:
        """With `alone`, patterns need not fit the open network, which is closed."""
        if not paths:
            return
        try:
            loaded = documents.load(paths)
            if alone and loaded.network is None:
                loaded = documents.without_network(loaded)
            documents.check_fit(self.session, loaded)
        except UserError as error:
            self.complain(tr("The file was not opened."), error)
            return
        if self.install(loaded):
            self._remember(paths)

    def install(self, loaded: Loaded) -> bool:
        if not self.may_discard(documents.work_at_risk(self.session, loaded)):
            return False
        documents.install(self.session, loaded)
        return True

    def open_example(self, example: Example) -> None:
        if self.may_discard(documents.work_at_risk(self.session)):
            self.session.begin(documents.example_state(example))

    def complain(self, headline: str, error: UserError) -> None:
        message_box(self.window, QMessageBox.Icon.Warning, headline, str(error)).exec()

    def may_discard(self, sources: list[Source]) -> bool:
        """Ask about unsaved work, and save it if the user wants. False means: do not go on."""
        if not sources:
            return True
        self.session.pause()
        names = ", ".join(source.title for source in sources)
        box = message_box(
            self.window,
            QMessageBox.Icon.Question,
            tr("Save the changes to {names}?").format(names=names),
            tr("Otherwise they are lost."),
        )
        answer = QMessageBox.StandardButton
        box.setStandardButtons(answer.Save | answer.Discard | answer.Cancel)
        box.setDefaultButton(answer.Save)
        chosen = box.exec()
        return chosen == answer.Discard or (chosen == answer.Save and all(map(self.save, sources)))

    def save_all(self) -> None:
        """Save whatever has changed; if nothing has, the network."""
        state = self.session.state
        sources = documents.work_at_risk(self.session)
        if state.network.units and (not sources or state.network is not state.source.saved):
            sources = list(dict.fromkeys([state.source, *sources]))
        all(map(self.save, sources))

    def save(self, source: Source, ask_name: bool = False) -> bool:
        is_network = source is self.session.state.source
        path = source.path
        if ask_name or path is None:
            suffix, kind = (".net", tr("Network")) if is_network else (".pat", tr("Patterns"))
            path = self.choose_name(source.path or Path(source.title), {suffix: kind})
        if path is None:
            return False
        try:
            documents.save(self.session, source, path)
        except UserError as error:
            self.complain(tr("The file was not saved."), error)
            return False
        self._remember([path])
        return True

    def save_results(self) -> None:
        shown = self.session.shown_set
        like = Path(shown.source.title if shown else "results")
        if path := self.choose_name(like, {".res": tr("Results")}):
            documents.save_results(self.session, path)

    def choose_name(self, like: Path, kinds: dict[str, str]) -> Path | None:
        """Ask where to save. `kinds` describes each suffix on offer; the first is the default."""
        suffixes = list(kinds)
        suggestion = self._folder / like.parent / f"{like.stem or 'untitled'}{suffixes[0]}"
        dialog = QFileDialog(self.window, tr("Save as"), str(suggestion))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        filters = [f"{kind} (*{suffix})" for suffix, kind in kinds.items()]
        dialog.setNameFilters(filters)
        dialog.setDefaultSuffix(suffixes[0])
        dialog.filterSelected.connect(lambda f: dialog.setDefaultSuffix(suffixes[filters.index(f)]))
        return Path(dialog.selectedFiles()[0]) if dialog.exec() else None
