"""What `snnslab render` is to draw and where. All that can be refused is refused here."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from simulator.errors import FileError, UserError, quoted
from simulator.formats.overwriting import Kind, Output, check_replaceable
from simulator.i18n import tr
from simulator.workspace.lessons import file as lessons
from simulator.workspace.lessons.file import Lesson
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.projects import project
from simulator.workspace.session import Session
from simulator.workspace.stacks.controls import inner_panels
from simulator.workspace.stacks.probing import Probing
from simulator.workspace.stage import moments
from simulator.workspace.stage.moments import Moment

Size = tuple[int, int]

USUAL_SIZE, SMALLEST, LARGEST = (1366, 768), (683, 384), (3840, 2160)
THEMES = "light", "dark"
MOST_FRAMES = 1000
_NO_FOLDERS = ".png .jpg .jpeg .svg .pdf .webp .apng .mp4 .webm .mov .avi .pptx .html .zip"


@dataclass(frozen=True)
class RenderPlan:
    session: Session
    progress: Progress | None  # None for a project.
    steps: tuple[int, ...]
    size: Size
    is_animated: bool
    paths: tuple[Path, ...]  # The GIF, or a picture for each of the steps.

    def moments(self) -> Iterator[Moment]:
        if self.progress:
            return moments.lesson_moments(self.progress, self.steps, self.is_animated)
        if not self.is_animated:
            return self._project_moments()
        if moments.can_replay(self.session):
            return moments.replay_moments(self.session)
        return moments.training_moments(self.session)

    def _project_moments(self) -> Iterator[Moment]:
        """A stack also has a picture for each view of its inside."""
        probing = Probing(self.session.view)
        for number, key in enumerate(["network", *inner_panels(probing)], 1):
            probing.choose_panel(key)
            yield Moment(0, number / len(self.paths))


def plan_rendering(
    source: str, output: Path, size: Size = USUAL_SIZE, steps: Iterable[int] | None = None
) -> RenderPlan:
    """It writes nothing."""
    _check_size(size)
    is_animated, session = _is_animated(output), Session()
    if Path(source).suffix.lower() == project.SUFFIX:
        if steps is not None:
            raise UserError(tr("A project has no steps to choose from."))
        project.read_project(Path(source)).begin_in(session)
        progress, numbers, names = None, [1], [Path(source).stem]
        names += [f"{names[0]}-{key}" for key in inner_panels(Probing(session.view))]
    else:
        lesson = _lesson_named(source)
        numbers = _chosen_steps(lesson, steps, is_animated)
        progress, names = Progress(session, lesson), [f"{lesson.key}-{n:02}" for n in numbers]
        progress.begin()
    paths = [output] if is_animated else [output / f"{name}.png" for name in names]
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (pathlib's raises for a name that is too long.)
            raise FileError(tr("it is a folder"), path=path)
        check_replaceable(Output(path, Kind.ANIMATION if is_animated else Kind.SLIDE))
    return RenderPlan(session, progress, tuple(numbers), size, is_animated, tuple(paths))


def _check_size(size: Size) -> None:
    if not all(
        low <= side <= high for low, side, high in zip(SMALLEST, size, LARGEST, strict=True)
    ):
        smallest, largest = ("{}x{}".format(*each) for each in (SMALLEST, LARGEST))
        message = tr("The size must be from {smallest} to {largest}.")
        raise UserError(message.format(smallest=smallest, largest=largest))


def _is_animated(output: Path) -> bool:
    suffix = output.suffix.lower()
    is_file = os.path.lexists(output) or suffix in _NO_FOLDERS.split()
    if suffix != ".gif" and is_file and not os.path.isdir(output):  # noqa: PTH112
        raise FileError(tr("give a name that ends in .gif, or a folder for pictures"), path=output)
    return suffix == ".gif"


def _lesson_named(source: str) -> Lesson:
    if Path(source).suffix.lower() == lessons.SUFFIX:
        return lessons.read_lesson(Path(source))
    if lesson := lessons.lesson_named(source, lessons.bundled_lessons()):
        return lesson
    message = tr(
        "{name} is neither a lesson file (.toml), a project (.snnslab) nor one of the names that "
        "snnslab lessons lists."
    )
    raise UserError(message.format(name=quoted(source)))


def _chosen_steps(lesson: Lesson, steps: Iterable[int] | None, is_animated: bool) -> list[int]:
    every = range(1, len(lesson.steps) + 1)
    numbers = list(every) if steps is None else sorted(set(steps))
    if not numbers or any(number not in every for number in numbers):
        raise UserError(tr("Choose steps from 1 to {count}.").format(count=len(every)))
    frames = sum(moments.most_frames(lesson.steps[number - 1]) for number in numbers)
    if is_animated and frames > MOST_FRAMES:
        message = tr("That could take {count} frames, and the limit is {most}. Choose fewer steps.")
        raise UserError(message.format(count=frames, most=MOST_FRAMES))
    return numbers
