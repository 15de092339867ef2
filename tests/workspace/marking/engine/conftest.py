import pytest

from tests.workspace.marking.classes import fitted, saved


@pytest.fixture(scope="session")
def handout(tmp_path_factory):
    """A plain project with a training and a test set, and weights from the seed 1."""
    return saved(fitted(epochs=0), tmp_path_factory.mktemp("teacher") / "handout")
