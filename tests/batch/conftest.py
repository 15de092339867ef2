import shutil
from pathlib import Path

import pytest

from tests.cli.conftest import snnslab  # noqa: F401

ROOT = Path(__file__).parents[2]


@pytest.fixture
def batch(snnslab):  # noqa: F811
    """Runs a script beside some bundled files, and returns its status, output and messages."""
    for name in ("xor", "encoder", "jordan", "kohonen", "dda", "rbf", "art1"):
        shutil.copy(ROOT / "networks" / f"{name}.net", ".")
        shutil.copy(ROOT / "patterns" / f"{name}.pat", ".")

    def run(script, *options):
        Path("job.bat").write_bytes(script if isinstance(script, bytes) else script.encode())
        return snnslab("batch", "job.bat", *options)

    return run


@pytest.fixture
def lines(batch):
    """What a script that succeeds prints."""

    def run(script, *options):
        status, output, messages = batch(script, *options)
        assert status == 0, messages
        return output.splitlines()

    return run
