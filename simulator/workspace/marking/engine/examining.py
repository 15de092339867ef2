"""Examining one hand-in. It happens in a worker, which may be ended at any moment."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.testing import run_test
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model.patterns import PatternSet
from simulator.model.table import listed
from simulator.properties import cached_property
from simulator.workspace.exercises.attempt import LONGEST_ANSWER, LONGEST_NAME, Work
from simulator.workspace.exercises.exercise import Question, handed_out
from simulator.workspace.exercises.hand_in import is_handout
from simulator.workspace.lessons.tasks import TaskKind
from simulator.workspace.marking.engine import fingerprints
from simulator.workspace.marking.engine.audit import Audit
from simulator.workspace.marking.engine.data_changes import DataFindings, Freedom, data_findings
from simulator.workspace.marking.engine.fingerprints import Fingerprint, phrases, work_print
from simulator.workspace.marking.engine.origins import Circumstances, beginning_of
from simulator.workspace.marking.engine.points import Judge
from simulator.workspace.marking.engine.solutions import Solution, solutions
from simulator.workspace.marking.engine.workers import MoreTime
from simulator.workspace.marking.marks import Flag, FlagKind, HandIn, Row
from simulator.workspace.marking.opening import even_if_swapped, read_hand_in
from simulator.workspace.marking.standard import Standard, read_standard
from simulator.workspace.runs.first_weights import values_of
from simulator.workspace.runs.records.replay import replay
from simulator.workspace.state import SetRole, State

_SOLVING, _COMPILING = MoreTime(600), MoreTime(120)
_LONGEST_NOTES = 200_000


class Examined(NamedTuple):
    row: Row
    print: Fingerprint | None = None  # None until it has been marked.


def examiner(
    path: Path, test: Path | None, seconds: float
) -> Callable[[HandIn], Iterator[Examined | MoreTime]]:
    return Examiner(read_standard(path, test), seconds).examine


class Examiner:
    def __init__(self, standard: Standard, seconds: float) -> None:
        """`seconds` are for replaying each hand-in."""
        self.standard, self.seconds = standard, seconds
        run = standard.project.run if standard.project else None
        self.given_moments = fingerprints.moments_of(run)
        trainers = [*(each.trainer for each in run.checkpoints), run.trainer] if run else []
        self.given_values = np.concatenate([[], *(each.state.vector for each in trainers)])
        self.given_stamps = frozenset(standard.project.stamps if standard.project else ())
        texts = _texts_in(standard.key.lesson.tables) if standard.key else ()
        notes = standard.project.state.notes if standard.project else ""
        self.given_phrases = phrases([notes, *texts], most=None)

    def examine(self, hand_in: HandIn) -> Iterator[Examined | MoreTime]:
        """Each result is fuller than the last, so that a run which hangs costs no points."""
        examination = _Examination(self, hand_in)
        yield Examined(examination.heading)
        if examination.needs_solutions:
            yield _SOLVING
            examination.solve()
            yield Examined(examination.heading)
        if self.standard.key and any(each.work.experiment for each in examination.audits):
            yield _COMPILING
        yield examination.result()
        runs = [(audit, audit.work.run) for audit in examination.audits if audit.work.run]
        if not runs:
            return
        yield _COMPILING
        for _, run in runs:
            needs = {each.trainer.code_needed: each.trainer for each in run.checkpoints}
            for trainer in needs.values():
                trainer.prepare()
        for audit, run in runs:
            yield MoreTime(30 + 5 * self.seconds)
            *_, audit.replay = filter(None, replay(run, self.seconds / min(len(runs), 3)))
            if audit.replay and audit.replay.altered:
                yield examination.result()
        yield examination.result()


def _texts_in(table: object) -> Iterator[str]:
    """The teacher's words in every language, without the networks and patterns."""
    if isinstance(table, str):
        yield table
    elif isinstance(table, list):
        for each in table:
            yield from _texts_in(each)
    elif isinstance(table, dict):
        for key in table.keys() - {"network", "patterns", "validation", "test"}:
            yield from _texts_in(table[key])


class _Examination:
    def __init__(self, examiner: Examiner, hand_in: HandIn) -> None:
        self._examiner, self._standard = examiner, examiner.standard
        self._key = examiner.standard.key
        self._project = project = read_hand_in(hand_in, even_if_swapped)
        attempt, key, remarks = project.attempt, self._key, []
        name, number = (each[:LONGEST_NAME] for each in (attempt and attempt.student) or ("", ""))
        other_exercise = ""
        if attempt and not (key and (own := handed_out(attempt.handout)).id == key.id):
            other_exercise, attempt = handed_out(attempt.handout).lesson.title, None
            text = tr("This is a hand-in of another exercise: {title}.")
            remarks.append(text.format(title=other_exercise))
        elif key and not attempt:
            remarks.append(tr("This is a plain project, which was not begun from the handout."))
        elif is_handout(project):
            remarks.append(tr("This is the handout, with no work in it. Ask for the right file."))
        elif attempt and not attempt.student:
            remarks.append(tr("No name or student number was given."))
        self._attempt, self._number = attempt, number if attempt and attempt.student else None
        answers = attempt.answers if attempt else {}
        self._answers = {task: text[:LONGEST_ANSWER] for task, text in answers.items()}
        notes = project.state.notes[:_LONGEST_NOTES]
        self.heading = Row(
            hand_in,
            name,
            number,
            remarks=tuple(remarks),
            notes=notes,
            other_exercise=other_exercise,
        )
        self._solutions: Mapping[str, Solution] = {}
        self._scenes: dict[int, State] = {}
        self._findings: dict[object, DataFindings] = {}
        self._scene = 0
        if key and attempt:  # The key's steps may have been rearranged since it was handed out.
            ids = {each.task.id for each in own.questions if each.scene == attempt.scene}
            usual = attempt.scene if attempt.scene in key.scenes else 0
            self._scene = next((q.scene for q in key.questions if q.task.id in ids), usual)
        elif key:
            self._scene = max(key.scenes, key=self._likeness_to)

    def _given(self, scene: int) -> State:
        if scene not in self._scenes:
            self._scenes[scene] = self._standard.scene_for(scene, self._number)
        return self._scenes[scene]

    def _likeness_to(self, scene: int) -> tuple[bool, bool]:
        own, given = self._project.state.network, self._given(scene).network
        sizes = {(len(each.inputs), len(each.outputs)) for each in (own, given)}
        return len(sizes) == 1, own.has_links_of(given)

    @property
    def _questions(self) -> tuple[Question, ...]:
        return self._key.questions if self._key else ()

    @property
    def needs_solutions(self) -> bool:
        return any(q.follows_the_key and self._answers.get(q.task.id) for q in self._questions)

    def solve(self) -> None:
        assert self._key
        self._solutions = solutions(self._key, self._number)

    @cached_property
    def _judge(self) -> Judge:
        assert self._key
        return Judge(self._key, self._solutions, self._examiner.seconds)

    @property
    def _is_from_window(self) -> bool:
        project = self._project
        return bool(project.layout or project.stamps or project.attempt)

    @cached_property
    def _final(self) -> Audit:
        project = self._project
        return self._audit(Work(project.state, project.run, project.experiment, 0), self._scene)

    @cached_property
    def _kept(self) -> dict[str, Audit]:
        """By the task's id."""
        works, audits, kept = self._attempt.works if self._attempt else {}, {}, {}
        for question in self._questions:
            if work := works.get(question.task.id):
                if (place := (work, question.scene)) not in audits:
                    audits[place] = self._audit(*place)
                kept[question.task.id] = audits[place]
        return kept

    @property
    def audits(self) -> list[Audit]:
        return list(dict.fromkeys([self._final, *self._kept.values()]))

    def _audit(self, work: Work, scene: int) -> Audit:
        given, state = self._given(scene), work.state
        if (sets := (scene, *((s.role, s.patterns) for s in state.sets))) not in self._findings:
            seen = self._key.as_given(given) if self._key else given
            self._findings[sets] = data_findings(state, seen, self._test_of(given), self._freedom)
        data = self._findings[sets]
        values = (values_of(given.network), values_of(given.start), self._examiner.given_values)
        around = Circumstances(
            given,
            np.concatenate(values),
            self._project.earlier,
            self._is_from_window,
            data.is_untouched,
        )
        return Audit(work, scene, given, data, beginning_of(work, around))

    @property
    def _freedom(self) -> Freedom:
        if not self._key:
            return Freedom.FREE if self.heading.other_exercise else Freedom.AS_GIVEN
        return Freedom.LOCKED if self._key.locks.data else Freedom.FREE

    def _test_of(self, given: State, coded_like: State | None = None) -> PatternSet | None:
        """The patterns that give the test score in this scene."""
        own = given.with_role(SetRole.TEST)
        if self._standard.test and self._standard.is_tested_on(given):
            return self._standard.test_set((coded_like or given).expecting.learnt_coding)
        return own.patterns if own else None

    @cached_property
    def _scored(self) -> Row:
        """The final work gives the score, unless its scene has no test."""
        audits = [self._final, *reversed(self._kept.values())]
        audit, row = next((a for a in audits if self._test_of(a.given)), None), self.heading
        if not audit:
            return row
        remarks = [tr("The test score is that of {work}.").format(work=self._name_of(audit))]
        row = replace(row, remarks=(*row.remarks, *remarks * (audit is not self._final)))
        try:
            if audit.coding_fault:
                raise UserError(audit.coding_fault)
            patterns = self._test_of(audit.given, audit.work.state)
            if audit.data.has_own_split and not self._standard.test:
                patterns = self._test_of(audit.work.state)
                remark = tr("The test score is on the student's own test rows.")
                row = replace(row, remarks=(*row.remarks, remark))
            assert patterns
            found, scores = run_test(audit.work.state.expecting, patterns)
        except UserError as error:
            reason = getattr(error, "cause", error)  # The teacher's paths are not for students.
            remark = tr("There is no test score: {reason}").format(reason=reason)
            return replace(row, remarks=(*row.remarks, remark))
        figures = (
            scores.accuracy if scores else None,
            scores.rmse if scores else None,
            None if found.sse is None else found.sse / len(found.patterns),
        )
        accuracy, rmse, mean = (x if x is not None and np.isfinite(x) else None for x in figures)
        return replace(row, test_accuracy=accuracy, test_rmse=rmse, test_error=mean)

    def _name_of(self, audit: Audit) -> str:
        numbers = [str(q.number) for q in self._questions if self._kept.get(q.task.id) is audit]
        return tr("the work kept for task {numbers}").format(numbers=listed(numbers))

    def _gathered(self, found_in: Callable[[Audit], list[str]]) -> list[str]:
        """Each sentence once, and with its work unless that is the final one."""
        sentences: dict[str, str] = {}
        for audit in self.audits:
            for text in found_in(audit):
                placed = tr("In {work}: {text}").format(work=self._name_of(audit), text=text)
                sentences.setdefault(text, text if audit is self._final else placed)
        return list(sentences.values())

    def _works_for(self, question: Question) -> list[Audit]:
        kept = self._kept.get(question.task.id)
        return [*filter(None, [kept]), *[self._final] * (question.scene == self._scene)]

    def result(self) -> Examined:
        tasks = tuple(
            self._judge.mark(each, self._answers.get(each.task.id, ""), self._works_for(each))
            for each in self._questions
        )
        # Whoever never had this handout cannot have changed its sets.
        had_the_sets = not self._key or self._attempt
        of_data = self._gathered(lambda a: a.data_faults if had_the_sets else list(a.data.leaks))
        evidence = {FlagKind.DATA: of_data, FlagKind.REPLAY: self._gathered(lambda a: a.run_faults)}
        flags = tuple(Flag(kind, " ".join(texts)) for kind, texts in evidence.items() if texts)
        remarks = [*self._scored.remarks, *self._gathered(lambda audit: list(audit.remarks))]
        remarks += self._judge.remarks if self._key else []
        row = replace(self._scored, tasks=tasks, flags=flags, remarks=tuple(remarks))
        return Examined(row, self._fingerprint())

    def _fingerprint(self) -> Fingerprint:
        examiner, project = self._examiner, self._project
        texts = {tr("the text of the notes"): project.state.notes} | {
            tr("the answer to task {number}").format(number=q.number): self._answers[q.task.id]
            for q in self._questions
            if q.task.kind is TaskKind.TEXT and q.task.id in self._answers
        }
        plans = (each.work.experiment.plan for each in self.audits if each.work.experiment)
        return Fingerprint(
            tuple(work_print(each, examiner.given_moments) for each in self.audits),
            {name: phrases([text]) - examiner.given_phrases for name, text in texts.items()},
            frozenset(project.stamps) - examiner.given_stamps,
            self._is_from_window or bool(project.earlier),
            tuple(range(plan.seed, plan.seed + plan.total) for plan in plans),
        )
