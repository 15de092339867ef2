import pytest

from simulator.errors import FileError
from simulator.workspace.lessons.file import read_lesson
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session
from simulator.workspace.stage.controls import RESET, TRAIN

START = """
format = 1
title = "XOR"
network.example = "xor"
patterns.example = "xor"
training.rule = "Std_Backpropagation"

[[step]]
text = "Lower the rate to 0.5. Then train."
"""


def following(tmp_path, more):
    (tmp_path / "mine.toml").write_text(START + more, "utf-8")
    progress = Progress(Session(), read_lesson(tmp_path / "mine.toml"))
    progress.begin()
    return progress


def test_a_lesson_that_says_nothing_of_the_stage_gets_what_its_actions_need(tmp_path):
    progress = following(tmp_path, 'do = ["set rate 0.5", "train 5"]\nresult = "It fell. Slowly."')
    cast = progress.cast(shows_outcome=False)
    assert cast.headline == "Lower the rate to 0.5."
    assert cast.controls[:2] == (TRAIN, RESET) and cast.controls[2].label == "Learning rate η"
    assert progress.cast(shows_outcome=True).headline == "It fell."


def test_a_slider_waits_for_the_rule_that_has_its_parameter(tmp_path):
    progress = following(tmp_path, 'controls = ["rule Rprop BackpropMomentum", "set momentum"]')
    [rules] = progress.cast(False).controls
    rules.change("BackpropMomentum")
    _, momentum = progress.cast(False).controls
    momentum.change(momentum.value_at(1))
    assert progress.session.documents.state.training.settings["momentum"] == 0.99


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('controls = "set speed"', '"speed" is not known'),
        ('controls = "set rate 2 1"', "LOW HIGH"),
        ('controls = "rule Rprop"', "NAME NAME"),
        ('controls = "weight 1->9"', "no unit"),
        ('prepare = "train 5"', "belongs in do"),
        ('figures = "height"', '"height" is not known'),
        ('panels = "surface sideways"', "map, landscape"),
        ("formula = 'x^'", "not a formula"),
        ("formula = '" + "{" * 140 + "x" + "}" * 140 + "'", "6 levels"),
        (r"result = 'So \(\frac{a\).'", "not a formula"),
        ('picture = "../secret.png"', "no file"),
        ('picture = "drawing.svg"', ".png"),
    ],
)
def test_mistakes_are_named_when_it_opens(tmp_path, more, cause):
    with pytest.raises(FileError, match="step 1") as refusal:
        following(tmp_path, more)
    assert cause in str(refusal.value)


def test_a_step_is_prepared_on_coming_to_it_and_when_it_is_done_again(tmp_path):
    second = '[[step]]\ntext = "Again."\nprepare = ["reset", "set rate 3"]\ndo = "train 2"'
    progress = following(tmp_path, f'do = "train 5"\n{second}')
    session = progress.session
    progress.do_it()
    progress.forwards()
    assert (session.runs.epoch, session.documents.state.training.settings["rate"]) == (0, 3)
    for _ in range(2):
        progress.do_it()
        assert (session.runs.epoch, session.documents.state.training.settings["rate"]) == (2, 3)


def test_a_button_can_say_what_it_does_here(tmp_path):
    progress = following(tmp_path, "controls = [\"next_epoch as 'Add a unit'\"]")
    assert progress.cast(False).controls[0].label == "Add a unit"
