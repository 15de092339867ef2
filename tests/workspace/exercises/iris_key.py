"""A small key with a task of each kind, and a second scene."""

from simulator.workspace.exercises.attempt import Student
from simulator.workspace.exercises.files import read_key

STUDENT = Student("Student 1", "2027001")
KEY = """
format = 1
title = "Irises"

[exercise]
id = "irises"
sample = 0.8
hide_test = true
most_hidden = 5
most_epochs = 300

[network]
layers = "4-4-3"

[patterns]
table = "iris"
validation_share = 0.2
test_share = 0.2

[training]
rule = "Rprop"
epochs = 60

[[step]]
task = "goal"
points = 4
text = "Get more than 80% of the hidden irises right."
check = ["accuracy > 90%", "accuracy on test > 80%", "hidden <= 5"]
do = "train 60"

[[step]]
task = "number"
text = "What is the SSE on the validation set?"
answer = "sse on validation"
tolerance = "2%"

[[step]]
task = "choice"
text = "Which set may choose the network?"
choices = ["Test", "Validation"]
answer = 2
result = "The secret reason."

[[step]]
task = "goal"
text = "Now without hidden units."
network = { layers = "4-3" }
check = ["hidden = 0", "accuracy > 70%"]
do = "train 80"

[[step]]
task = "text"
points = 3
text = "Compare the two."
result = "The model answer."
"""


def key_in(folder, text=KEY):
    (path := folder / "irises-key.toml").write_text(text, "utf-8")
    return read_key(path)
