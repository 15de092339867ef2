"""`simulator.render`."""

import os
import subprocess
import sys
from collections.abc import Iterable
from operator import index
from pathlib import Path

from simulator import i18n
from simulator.errors import UserError
from simulator.workspace.coursework.python_arguments import FileName, check_choice
from simulator.workspace.stage.render_plan import THEMES, USUAL_SIZE, Size, plan_rendering

_REFUSAL = "snnslab: "


def render(
    source: FileName,
    output: FileName,
    *,
    size: Size = USUAL_SIZE,
    language: str | None = None,
    theme: str = "light",
    steps: int | Iterable[int] | None = None,
) -> list[Path]:
    """Draw a lesson or a project as a GIF, or into a folder as PNGs. Returns the files.

    It draws in another process: a program can start Qt only once, and one that had started it
    without a display could show no window afterwards.
    """
    language = language or i18n.language()
    check_choice(language, i18n.LANGUAGES)
    check_choice(theme, THEMES)
    width, height = map(index, size)
    chosen = [steps] if isinstance(steps, int) else steps
    plan = plan_rendering(os.fspath(source), Path(output), (width, height), chosen)
    options = {"output": output, "size": f"{width}x{height}", "language": language, "theme": theme}
    if steps is not None:
        options["steps"] = ",".join(map(str, plan.steps))
    words = [f"--{name}={value}" for name, value in options.items()]
    ended = subprocess.run(
        [sys.executable, "-P", "-m", "simulator", "render", *words, "--", source],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if ended.returncode:
        _, is_refused, reason = f"\n{ended.stderr}".partition(f"\n{_REFUSAL}")
        raise UserError(reason.strip()) if is_refused else RuntimeError(ended.stderr)
    return list(plan.paths)
