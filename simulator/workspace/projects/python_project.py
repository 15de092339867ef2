"""`simulator.open_project`: going on with a project, or doing an exercise, from Python."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from simulator.analysis.experiments.running import run_experiment
from simulator.analysis.experiments.variations import Variation
from simulator.errors import UserError
from simulator.formats.overwriting import Kind, Output, check_replaceable
from simulator.formats.text import exact
from simulator.i18n import tr
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.coursework.fitting import score_lines, tested_sets, train_to_the_end
from simulator.workspace.coursework.python_arguments import FileName, check_choice, warn
from simulator.workspace.document_files import Loaded, fits
from simulator.workspace.exercises import hand_in
from simulator.workspace.exercises.attempt import Student
from simulator.workspace.exercises.exercise import Question
from simulator.workspace.exercises.files import key_file, read_key
from simulator.workspace.exercises.overview import statuses, still_missing
from simulator.workspace.exercises.sitting import Sitting, begin_exercise, student_named
from simulator.workspace.exercises.typed_numbers import typed_number
from simulator.workspace.lessons.tasks import TaskKind
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.projects.report import report_html
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.session import Session
from simulator.workspace.state import SetRole, Source


class OpenProject:
    """Its methods are the window's commands, and change it in place."""

    def __init__(self, session: Session) -> None:
        self._session, self._sitting = session, Sitting(session)
        self._student: Student | None = None  # A plain project has no place for one.
        session.listeners.subscribe(self._sitting.keep_goals)
        self._sitting.keep_goals()

    @property
    def network(self) -> Network:
        return self._session.documents.state.expecting

    @property
    def epoch(self) -> int:
        return self._session.runs.epoch

    @property
    def seed(self) -> int:
        return self._session.documents.state.training.seed

    @property
    def student(self) -> Student | None:
        attempt = self._session.exercise.attempt
        return attempt.student if attempt else self._student

    def patterns(self, role: str = "training") -> PatternSet | None:
        roles = {each.name.lower(): each for each in SetRole}
        check_choice(role, roles)
        found = self._session.documents.state.with_role(roles[role])
        return found.patterns if found else None

    def sign_in(self, name: str, number: str | int) -> None:
        if not self._session.exercise.attempt:
            self._student = student_named(name, str(number))
            return
        loses_work = self._sitting.would_lose_work(str(number))
        self._sitting.sign_in(name, str(number))
        text = tr("This number gives you other starting weights or patterns, so train again.")
        warn([text] * loses_work)

    def use(self, network: Network) -> None:
        """In place of the project's network."""
        session, training = self._session, self.patterns()
        if training and not fits(network, training):
            raise UserError(tr("These patterns need another network."))
        session.install(Loaded(network, Source(f"{network.name}.net"), (), []))

    def new_weights(self, seed: int | None = None) -> None:
        self._session.training.new_weights(seed)

    def train(
        self, epochs: int | None = None, rule: str | None = None, **parameters: float | str
    ) -> None:
        """Go on for so many epochs. What is left out stays as the project has it."""
        session = self._session
        if epochs is not None and not (isinstance(epochs, int) and 1 <= epochs <= 10**9):
            raise UserError(tr("The epochs must be a whole number of 1 or more."))
        if rule and rule.lower() != self.network.learning_function.lower():
            session.settings.choose_rule(rule)
        if parameters:
            session.settings.set_parameters(parameters)
        if epochs:
            session.settings.set_epochs(epochs)
        session.training.start()
        list(train_to_the_end(session.runs, session.training))
        warn(session.notices.latest.splitlines())

    def experiment(self, runs: int, vary: str | Sequence[str] = (), folds: int = 0) -> None:
        """`vary` is as in the terminal, such as "hidden=2,4,8"."""
        session = self._session
        variations = tuple(map(Variation.parse, [vary] if isinstance(vary, str) else vary))
        plan = plan_for(session.documents, session.runs, runs, variations, folds)
        session.experiments.keep(run_experiment(plan))

    def answer(self, task: int, answer: float | str) -> None:
        """Tasks and choices count from 1."""
        question = self._question(task)
        text, kind = answer if isinstance(answer, str) else exact(answer), question.task.kind
        if kind is TaskKind.GOAL:
            raise UserError(tr("That task is a goal, which takes no answer."))
        if kind is TaskKind.NUMBER:
            typed_number(text)  # For its complaint.
        if kind is TaskKind.CHOICE:
            check_choice(text, [str(at + 1) for at in range(len(question.task.choices))])
        self._sitting.answer(question, text)

    def set_up(self, task: int) -> None:
        """Start on that task's network and patterns, as they were given."""
        self._sitting.set_up(self._question(task).scene)

    def bring_back(self, task: int) -> None:
        self._sitting.bring_back(self._question(task))

    def _question(self, task: int) -> Question:
        questions = {str(each.number): each for each in self._sitting.exercise.questions}
        check_choice(str(task), questions)
        return questions[str(task)]

    def missing(self) -> list[str]:
        return still_missing(self._sitting)

    def save(self, path: FileName) -> None:
        check_replaceable(Output(Path(path), Kind.PROJECT))
        if self._session.exercise.attempt:
            hand_in.save_attempt(self._session, Path(path))
        else:
            save_project(self._session, Path(path), layout="")

    def hand_in(self, folder: FileName = ".") -> tuple[Path, Path]:
        """The hand-in and its report. Whatever is still missing comes as warnings."""
        path = Path(folder) / hand_in.file_name(self._session, self.student)
        check_replaceable(Output(path, Kind.PROJECT))
        warn(self.missing())
        hand_in.hand_in(
            self._session, path, lambda it: report_html(it, {}, WINNER_TAKES_ALL, self.student)
        )
        return path, hand_in.report_path(path)

    def __str__(self) -> str:
        if self._session.exercise.attempt:
            return "\n".join(filter(None, self._task_lines()))
        return "\n".join(score_lines(list(tested_sets(self._session.documents.state))))

    def _task_lines(self) -> Iterator[str]:
        lesson = self._sitting.exercise.lesson
        yield from (lesson.title, lesson.intro, *self._sitting.attempt.locks.sentences())
        for each in statuses(self._sitting):
            name = tr("Task {number}").format(number=each.number)
            yield f"\n{each.sign} {name} · {each.points}" if each.number else " "
            yield from (each.text, each.formula, *(f"  {check}" for check in each.checks))
            yield from (f"  {at}. {text}" for at, text in enumerate(each.choices, 1))
            yield f"  {tr('Answer')}: {each.answer}" * bool(each.answer)


def open_project(path: FileName) -> OpenProject:
    """A project, a handout or a hand-in; or a bundled exercise, by its name."""
    session, path = Session(), Path(path)
    if key_file(path) != path:
        begin_exercise(session, read_key(path))
    else:
        hand_in.open_in(session, read_project(path), path)
    return OpenProject(session)
