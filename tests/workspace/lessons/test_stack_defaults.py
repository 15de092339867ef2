from simulator.kernel.training.suiting.defaults import usual_config
from simulator.workspace.lessons.file import read_lesson

LESSON = """
format = 1
title = "Digits"
panels = ["network"]
network = { layers = "8x8-conv4x3-pool2-10" }
patterns = { pictures = "digits", size = 100 }
training = { %s }

[[step]]
text = "Train."
do = "train 1"
check = ["epoch >= 1"]
"""


def scene_with(training, tmp_path):
    (path := tmp_path / "digits.toml").write_text(LESSON % training, "utf-8")
    return read_lesson(path).steps[0].scene


def test_a_stack_without_parameters_trains_as_fit_would(tmp_path):
    scene = scene_with("", tmp_path)
    usual = usual_config(scene.network, scene.training_patterns)
    assert (scene.training.settings, scene.training.epochs) == (usual.settings, usual.epochs)
    brief = scene_with("epochs = 3", tmp_path).training
    assert (brief.settings, brief.epochs) == (usual.with_epochs(3).settings, 3)
    assert scene_with("parameters = { rate = 0.5 }", tmp_path).training.settings["rate"] == 0.5
