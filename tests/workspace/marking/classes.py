"""Hand-ins, honest and not, and marking them within this process, which is quicker."""

import json
import math
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.snns.pat.writer import patterns_text
from simulator.kernel.training.suiting.defaults import Wishes
from simulator.workspace.coursework.fitting import USUAL_RECIPE, Assignment
from simulator.workspace.marking.engine.examining import Examined, Examiner
from simulator.workspace.marking.marking import compared
from simulator.workspace.marking.marks import HandIn
from simulator.workspace.marking.standard import read_standard
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs.records.run_record import packed, unpacked
from simulator.workspace.session import Session

IRIS = Path(str(files("simulator.patterns") / "iris.csv"))


def series_in(folder):
    values = (f"{math.sin(at / 3) + at / 50:.4f}" for at in range(90))
    (path := folder / "series.csv").write_text("\n".join(["level", *values]))
    return path


def few_irises(folder):
    title, *lines = IRIS.read_text().splitlines()
    (path := folder / "few.csv").write_text("\n".join([title, *lines[::10]]))
    return path


def train(session, epochs):
    session.settings.set_epochs(epochs)
    session.runs.goal = session.runs.epoch + epochs
    session.training.start()
    while session.runs.running:
        session.training.advance()
    return session


def fitted(seed=1, epochs=30, split=1, hidden="5", **recipe):
    """As `snnslab fit` makes it, but with a seed of its own for the split."""
    recipe = replace(USUAL_RECIPE, seed=split, **recipe)
    session = Assignment(IRIS, recipe=recipe, hidden=hidden, wishes=Wishes(seed=seed)).session()
    return train(session, epochs) if epochs else session


def opened(path):
    read_project(path).begin_in(session := Session())
    return session


def saved(session, path, layout=""):
    save_project(session, path := path.with_suffix(".snnslab"), layout)
    return path


def altered(path, change, name=None):
    """A file in which `change` has been at the JSON."""
    record = json.loads(path.read_text())
    change(record)
    (target := path.with_stem(name or path.stem)).write_text(json.dumps(record))
    return target


def change_network(record, change):
    network = parse_network(record["network"]["text"])[0]
    record["network"]["text"] = "".join(network_text(change(network)))


def change_set(record, role, change):
    entry = next(each for each in record["sets"] if each["role"] == role)
    entry["text"] = "".join(patterns_text(change(parse_patterns(entry["text"])[0])))


def scale_weights(record, factor, network=True, moments=()):
    def scaled(old):
        return replace(old, weights=factor * old.weights, biases=factor * old.biases)

    if network:
        change_network(record, scaled)
    for moment in moments:
        moment["state"]["vector"] = packed(factor * unpacked(moment["state"]["vector"]))


def rows_of(handout, *paths, test=None, senders=()):
    standard = read_standard(handout, test)
    examiner, found = Examiner(standard, 20), []
    for at, path in enumerate(paths):
        results = examiner.examine(HandIn(path.name, path, sender=senders[at] if senders else ""))
        found.append([each for each in results if isinstance(each, Examined)][-1])
    return compared(standard, found)


def flags_of(handout, *paths, **options):
    rows = rows_of(handout, *paths, **options)
    return [" ".join(flag.kind for flag in row.flags) for row in rows]
