import pytest

from simulator.workspace.document_files import example_state
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.session import Session


@pytest.fixture
def session():
    session = Session()
    session.begin(example_state(EXAMPLES[0]))
    return session
