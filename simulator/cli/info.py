"""snnslab info"""

import argparse
import json
from pathlib import Path

from simulator.cli.common import notify
from simulator.formats.files import Content, open_file
from simulator.i18n import later, tr
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

_LABELS = {
    "name": later("name"),
    "units": later("units"),
    "links": later("links"),
    "patterns": later("patterns"),
    "inputs": later("inputs"),
    "hidden": later("hidden units"),
    "outputs": later("outputs"),
    "learning_function": later("learning function"),
    "update_function": later("update function"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))


def run(options: argparse.Namespace) -> None:
    content, repairs = open_file(options.file)
    notify(*repairs, about=options.file)
    facts = _facts(content)
    if options.json:
        print(json.dumps(facts))
    else:
        print("\n".join(f"{tr(_LABELS[key])}: {value}" for key, value in facts.items()))


def _facts(content: Content) -> dict[str, object]:
    if isinstance(content, Network):
        return {
            "name": content.name,
            "units": len(content.units),
            "links": len(content.links),
            "inputs": len(content.inputs),
            "hidden": len(content.hidden),
            "outputs": len(content.outputs),
            "learning_function": content.learning_function,
            "update_function": content.update_function,
        }
    rows = content.targets if isinstance(content, PatternSet) else content.outputs
    return {"patterns": len(rows), "inputs": content.input_count, "outputs": rows.shape[1]}
