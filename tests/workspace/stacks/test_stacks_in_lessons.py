import numpy as np
import pytest

import simulator
from simulator.analysis.views.stacks.probe import Probe
from simulator.model.stacks.notation import stack_text
from simulator.workspace.lessons.file import read_lesson
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session

LESSON = """
format = 1
title = "Filters"
panels = ["arithmetic", "filters one"]
[network]
layers = "8x8-conv2x3-pool2-conv3x2-10"
{network}
[patterns]
pictures = "digits"
size = 30
[[step]]
text = "Look."
do = {do}
controls = ["layer", "filter", "source", "position", "slide", "class"]
"""


def followed(tmp_path, *do, network=""):
    (path := tmp_path / "a.toml").write_text(LESSON.format(do=list(do), network=network))
    progress = Progress(Session(), read_lesson(path))
    progress.begin()
    progress.do_it()
    return progress


def test_actions_and_controls_steer_the_same_picks(tmp_path):
    do = "layer 3", "filter 2", "source 2", "position 1 2", "next_phase", "class 7"
    progress = followed(tmp_path, *do)
    assert progress.session.view.probe == Probe(3, 1, (1, 0), 1, 7)
    assert not progress.session.runs.current.trainer.presented
    controls = progress.cast(True).controls
    assert [each.value() for each in controls] == [3, 1, 1, 2, False, 7]
    controls[3].change(1)
    assert progress.session.view.probe.position == (0, 1)


def test_a_hand_set_filter_outlasts_reset(tmp_path):
    do = "set_filter 1 1 horizontal", "set_filter 1 2 -1 0 1 -2 0 2 -1 0 1", "next_epoch", "reset"
    filters = simulator.filters(followed(tmp_path, *do).session.documents.network)
    assert np.array_equal(filters[0, 0, :, 0], [-1, 0, 1])
    assert np.array_equal(filters[1, 0, 1], [-2, 0, 2])


def test_a_lessons_functions_reach_a_stack(tmp_path):
    network = followed(tmp_path, "layer 1", network='functions = "tanh"').session.documents.network
    assert stack_text(network.stack) == "8x8-conv2x3:tanh-pool2-conv3x2:tanh-10"
    with pytest.raises(simulator.UserError, match="shortcuts"):
        followed(tmp_path, "layer 1", network="shortcuts = true")


@pytest.mark.parametrize(
    "line",
    [
        "layer 5",
        "filter 3",
        "position 7 1",
        "class cat",
        "set_filter 2 1 blur",
        "set_filter 1 1 1 2",
        "set_filter 1",
    ],
)
def test_what_the_stack_lacks_is_refused(tmp_path, line):
    with pytest.raises(simulator.UserError, match=line):
        followed(tmp_path, line)
