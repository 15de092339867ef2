"""Doing an exercise: giving one's name, answering, and keeping the work that reaches a goal."""

from dataclasses import replace

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.workspace.exercises.attempt import Attempt, Student, Work
from simulator.workspace.exercises.exercise import Exercise, Question, handed_out, plain_number
from simulator.workspace.lessons.checks import CheckResult
from simulator.workspace.lessons.measures import Case
from simulator.workspace.lessons.tasks import TaskKind
from simulator.workspace.session import Session
from simulator.workspace.state import State

LONGEST_NAME, LONGEST_ANSWER = 200, 20_000


def begin_exercise(session: Session, exercise: Exercise) -> None:
    """As a student finds it, even if this is the key."""
    attempt = exercise.blank_attempt()
    session.begin(handed_out(attempt.handout).scene_for(0, None), attempt=attempt)


def session_on(work: Work) -> Session:
    """One of its own, for judging or showing work that was kept."""
    session = Session()
    session.begin(work.state, run=work.run and work.run.copy())
    session.experiments.result = work.experiment
    return session


class Sitting:
    """It follows whichever attempt is open in the session, so one is enough."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._scene: tuple[object, State | None] = None, None
        self._judged: tuple[object, ...] = ()

    @property
    def attempt(self) -> Attempt:
        if not self.session.exercise.attempt:
            raise UserError(tr("No exercise is open."))
        return self.session.exercise.attempt

    @property
    def exercise(self) -> Exercise:
        return handed_out(self.attempt.handout)

    @property
    def given(self) -> State:
        """The present scene, as this student got it."""
        attempt = self.attempt
        wanted = attempt.handout, attempt.scene, attempt.student and attempt.student.number
        if self._scene[0] != wanted or self._scene[1] is None:
            self._scene = wanted, self.exercise.scene_for(*wanted[1:])
        assert self._scene[1]
        return self._scene[1]

    def sign_in(self, name: str, number: str) -> None:
        """Another number gives other weights or patterns, so the work then starts again."""
        student = Student(*(" ".join(text.split())[:LONGEST_NAME] for text in (name, number)))
        if not (student.name and any(map(str.isalnum, student.number))):
            raise UserError(tr("Give your name and your student number."))
        old, terms = self.attempt.student, self.exercise.terms
        is_personal = terms.own_seed or terms.sample < 1
        attempt = replace(self.attempt, student=student)
        if is_personal and (not old or plain_number(old.number) != plain_number(student.number)):
            self._start(tr("Give name and number"), replace(attempt, scene=0, works={}))
        else:
            with self.session.exercise.changing(tr("Give name and number"), attempt):
                pass

    def set_up(self, scene: int) -> None:
        """Start on the network and patterns of that step. Goals that were reached stay so."""
        self.keep_goals()
        self._start(tr("Set up a task"), replace(self.attempt, scene=scene))

    def _start(self, label: str, attempt: Attempt) -> None:
        session, number = self.session, attempt.student and attempt.student.number
        scene = self.exercise.scene_for(attempt.scene, number)
        with session.exercise.changing(label, attempt):
            session.runs.running, session.selection.axes = False, ()
            session.runs.end_current()
            session.runs.earlier, session.view.set_index = (), scene.training_index
            session.documents.state = replace(scene, notes=session.documents.state.notes)

    def answer(self, question: Question, text: str) -> None:
        """A choice is given by its number, from 1."""
        attempt, task = self.attempt, question.task
        attempt = replace(attempt, answers={**attempt.answers, task.id: text[:LONGEST_ANSWER]})
        if task.kind is TaskKind.NUMBER and question.scene == attempt.scene:
            attempt = replace(attempt, works={**attempt.works, task.id: self.present_work()})
        gesture = None if task.kind is TaskKind.CHOICE else ("answer", task.id)
        with self.session.exercise.changing(tr("Answer"), attempt, gesture):
            pass

    def present_work(self) -> Work:
        session, run = self.session, self.session.runs.current
        state, experiment = session.documents.state, session.experiments.result
        for kept in self.attempt.works.values():  # So that the file holds it once.
            if kept.state is state and kept.experiment is experiment:
                return kept
        return Work(
            state, run.copy() if run and run.furthest else None, experiment, self.attempt.scene
        )

    def open_results(self, question: Question) -> list[CheckResult]:
        """Its open checks, on the work as it is now and the patterns as they were given."""
        case = Case(self.session, self.given, trusted_sets=self.given.sets)
        checks = (check for check in question.step.checks if not self.exercise.is_hidden(check))
        return [check.result(case) for check in checks]

    def keep_goals(self) -> None:
        """Call it after every change. Each goal keeps the latest work that its open checks pass."""
        session, attempt = self.session, self.session.exercise.attempt
        if not (attempt and attempt.student) or session.runs.running:
            return
        if self._judged == (moment := (session.documents.state, session.experiments.result)):
            return
        self._judged = moment
        questions = (each for each in self.exercise.questions if each.scene == attempt.scene)
        if reached := [each.task.id for each in questions if self._is_reached(each)]:
            works = {**attempt.works, **dict.fromkeys(reached, self.present_work())}
            session.exercise.attempt = replace(attempt, works=works)

    def _is_reached(self, question: Question) -> bool:
        if question.task.kind is TaskKind.NUMBER or not question.step.checks:
            return False
        # Open checks such as a limit on units hold before anything has been learnt.
        has_hidden = any(map(self.exercise.is_hidden, question.step.checks))
        if has_hidden and not self.session.runs.epoch:
            return False
        return all(result.holds for result in self.open_results(question))
