"""All that is open, as parts. Hand on only those that a panel or a helper uses."""

from simulator.i18n import tr
from simulator.long_work import wait_for
from simulator.workspace.document_files import Loaded, continues_work, sets_after, within_exercise
from simulator.workspace.editing.network_editor import NetworkEditor
from simulator.workspace.editing.pattern_editor import PatternEditor
from simulator.workspace.exercises.attempt import Attempt
from simulator.workspace.interactive.answers import Answers
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.editing import Editing
from simulator.workspace.parts.exercise import OpenExercise
from simulator.workspace.parts.experiments import Experiments
from simulator.workspace.parts.history import History
from simulator.workspace.parts.listeners import Listeners
from simulator.workspace.parts.notices import Notices
from simulator.workspace.parts.project_file import ProjectFile
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.settings import Settings
from simulator.workspace.parts.slow_figures import SlowFigures
from simulator.workspace.parts.training import Training
from simulator.workspace.parts.view import View
from simulator.workspace.runs.past_runs import EarlierRun
from simulator.workspace.runs.run import Run
from simulator.workspace.state import State, no_network


class Session:
    """Its parts last as long as it does, so it is safe to hold on to one."""

    def __init__(self) -> None:
        # What there is to show.
        self.listeners = listeners = Listeners()
        self.notices = notices = Notices(listeners)
        self.documents = documents = Documents()
        self.runs = runs = Runs(notices, documents)
        self.view = view = View(listeners, documents, runs)
        self.selection = selection = Selection(listeners, documents)
        self.history = history = History(listeners, notices, documents, runs, view)
        self.experiments = Experiments(listeners, notices, documents, history)
        self.exercise = OpenExercise(documents, history, self.experiments)
        self.project_file = ProjectFile(listeners, documents, runs, self.experiments, self.exercise)
        self.slow_figures = SlowFigures(view)

        # Commands, which have no state of their own.
        self.settings = Settings(documents, runs, history)
        self.training = Training(listeners, notices, documents, runs, view, history)
        self.editing = editing = Editing(documents, runs, view, selection, history)
        self.network_editor = NetworkEditor(documents, view, selection, editing)
        self.pattern_editor = PatternEditor(notices, documents, view, history, editing)
        history.settle()

    def begin(
        self,
        state: State,
        notice: str = "",
        run: Run | None = None,
        earlier: tuple[EarlierRun, ...] = (),
        attempt: Attempt | None = None,
    ) -> None:
        """Start on other documents, with nothing to undo."""
        self.history.prepare(state, state.training_index, run)
        self.documents.state, self.notices.latest = state, notice
        self.runs.begin(run, earlier)
        self.exercise.begin(attempt)
        for part in (self.view, self.selection, self.history, self.experiments, self.project_file):
            part.begin()
        self.history.settle()

    def install(self, loaded: Loaded) -> None:
        """Take in files that have been read. Call `check_fit` first."""
        sets, notice = sets_after(self.documents, loaded), "\n".join(loaded.notices)
        if loaded.network is None:
            self.editing.change_sets(tr("Open patterns"), sets, len(sets) - len(loaded.sets))
            self.notices.tell(notice)
        elif self.exercise.attempt:
            self.editing.go_on_with(within_exercise(self.documents, loaded))
            self.notices.tell(notice)
        elif continues_work(self.documents, loaded):
            self.editing.replace_network(loaded.network, loaded.source)
            self.notices.tell(notice)
        else:
            text = tr("Preparing the network and its patterns…")
            self.begin(wait_for(text, State.afresh, loaded.network, loaded.source, sets), notice)

    def restate(self) -> None:
        """Work out every message again, after the language has changed."""
        self.view.answers, self.notices.latest = Answers(no_network(), None), ""
        self.history.settle()

    def onlooker(self) -> "Session":
        """The same work with nothing selected or damaged, only for drawing pictures of it."""
        twin = Session()
        twin.documents.state = self.documents.state
        twin.runs.begin(self.runs.current, self.runs.earlier)
        twin.runs.goal, twin.runs.obstacle = self.runs.goal, self.runs.obstacle
        twin.experiments.result = self.experiments.result
        twin.view.begin()
        twin.view.answers = self.view.answers  # What it has worked out may still hold.
        twin.listeners.announce()
        return twin
