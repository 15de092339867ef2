"""Small good inputs, which between them use every part of each format."""

import datetime
import io
import json
import re
import zipfile
from dataclasses import replace
from functools import cache
from itertools import starmap
from pathlib import Path

import numpy as np
import openpyxl
import xlwt

import simulator
from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.running import run_experiment
from simulator.analysis.experiments.variations import Setup, Variation
from simulator.formats.snns.net.writer import network_text
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.snns.res import results_text
from simulator.kernel.families.art.circuits import ARTMAP
from simulator.kernel.families.kind import KINDS
from simulator.kernel.training.initialise import initialise
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.network import Position, UnitType
from simulator.model.patterns import PatternSet, Remap, Results, VariableValues
from simulator.model.wiring.layered import parse_layers
from simulator.workspace.projects.project import Project, project_record
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, Source, State
from tests.builders import XOR, layered, with_unit

ROOT = Path(__file__).parents[2]
SAVED = ROOT / "tests" / "formats" / "saved"
CODING = Coding(
    (ColumnCoding("kind", categories=("a", "b"), fill=1.0), ColumnCoding("y", True, scale=2.0)),
    header=("kind", "y"),
)

TABLES = (
    "id,x,y,class\na,1,2.5,yes\nb,2,,no\nc,3,1e3,yes\nd,4,-1,no\n",
    'Title\n\nnome;preço;"a;b";data\n;(R$);%;\nx;R$ 1.520,50;3%;01/02/2024\ny;2,5;n/a;'
    "02/02/2024\nz;(4);7%;03/02/2024\nTotal;1519;;\n",
    "0\t1\t2\n0.5\t1\t0\n1.5\t?\t1\n2\t3\t1\n",
    "1 2 3\n4 5 6\n7 8 9\n",
    'sep=|\nnames: n|input: x|target: t\n\'=a|1|2\nb|="007"|3\n',
    "# note\n# a b c\n1 2,5\t3 # x\n4 5 6\n% end\n",
    '"u" "v"\n"1" 1,2M EU\n"2" 3K NA\n',
    "g,,,h,\na,b,,a,b\nkg,cm,,kg,cm\n1,2,,3,4\n5,6,,7,8\n9,1,,,\n",
    "x1,0,1,1\nx2,1,0,1\nd,0,0,1\n",
    "a\tb\tc\nc\tp q\td\nmeta\t\tclass\n1\tp\t2\n3\tq\t4\n",
    "2 2 1\n0 1\n1\n1 1\n0\n",
    "bool_in=1\nreal_in=1\nbool_out=1\nreal_out=0\n0 1 1\n1 1 0\n",
    "1 1:0.5 3:1\n0 2:1\n",
    "X = [1 2 3; % a\n4 5 6];\n",
    "22,1\n20,5\n26,8\n",
    "t\n1,5\n2\n2,5\n3\n4\n",
)
ARFF = (
    "% note\n@relation r\n@attribute 'a b' numeric\n@attribute k {x,'y z',3}\n@attribute s string\n"
    "@attribute d date \"yyyy\"\n@attribute c {p,q}\n@data\n1.5,x,'it\\'s',2020,p\n"
    "?,'y z',t,2021,q % end\n{0 2, 1 3, 4 q}\n",
    "@attribute a real\n@attribute b integer\n@data\n1 2\n3,4\n5,6,\n",
    "@relation 'r: -C 1'\n@attribute a {p\nq}\n@attribute b real\n@outputs a\n@data\np,1\nq,2\n",
)
SCRIPTS = (
    'x := 1 y = 2.5; t := "a" + x\nfor i := 1 to 3 do if i mod 2 == 0 then continue else\n'
    "print(i ^ 2, -x div 1, sqrt y, t) endif endfor # note\n"
    "repeat x := x * 2 until x > 9 or not TRUE\nwhile (x <> 0) do break endwhile exit(0)",
    'loadNet("a.net") loadPattern("a.pat") setSeed(3)\nsetInitFunc("Randomize_Weights", 1, -1)\n'
    'setLearnFunc("Rprop", 0.2, 50, 4)\nsetUpdateFunc("Topological_Order", 1)\ninitNet()\n'
    'setClassDistrib(TRUE, 2, 1)\nsetRemapFunc("Clip", 0, 1)\nsetShuffle(TRUE)\ntrainNet()\n'
    'jogWeights(-0.1, 0.1)\njogCorrWeights(-0.1, 0.1, 0)\nsetActFunc(3, "Act_TanH")\ntestNet()\n'
    'saveResult("b.res", 1, PAT, TRUE, TRUE, "create")\nsaveNet("b.net")\nprint(SSE, MSE)',
    'loadNet("a.net") loadPattern("v.pat")\nsetSubPattern(2, 1, 1, 1)\ntrainNet()\nresetNet()\n'
    'loadPattern("a.pat")\nsetPruningFunc("MagPruning", "Rprop", 10, 5, TRUE, 1, 1)\n'
    'pruneTrainNet()\npruneNetNow()\nsetPattern("v.pat")\ndelPattern("v.pat")\ntestNet()',
)
LESSON = """format = 1
title = { en = "T", pt_BR = "T" }
panels = ["network", "curve"]
[network]
layers = "2-2-1"
functions = "Act_TanH"
names = ["a", "b", "g", "h", "y"]
weights = { "a->g" = 1, "bias->y" = 0.5 }
frozen = ["h"]
[patterns]
rows = ["p: 0 1 -> 1", "q: 1 1 -> 0"]
columns = ["a", "b", "y"]
noise = 0.5
[training]
rule = "Rprop"
epochs = 2
seed = 1
[[step]]
text = "One"
do = ["train 2"]
[[step]]
text = "Two"
network = { file = "a.net" }
patterns = { file = "a.csv", scale = true, window = 2, test_share = 0.2 }
"""


def _sited():
    network = layered("2-2-1")
    sites = np.where(network.links.targets == 4, network.links.sources % 2, -1)
    network = with_unit(network, 4, sites=("s", "t"), type_name="T", subnet=2, display_layer=3)
    return replace(
        with_unit(network, 2, name="é b", steepness=2.0),
        links=replace(network.links, sites=sites),
        site_functions={"s": "Site_Pi", "t": "Site_WeightedSum"},
        unit_types={"T": UnitType("Act_Logistic", "Out_Identity", ("s", "t"))},
        translations=(Position(1, 2, 3),),
        header={"init function": "x"},
        name="a net",
        learning_function="Adam",
        coding=CODING,
    )


def patterns_for(network):
    rows = np.arange(4)[:, None]
    inputs = (rows + 1) >> np.arange(len(network.inputs)) % 3 & 1
    return PatternSet(1.0 * inputs, 1.0 * (rows % 2 == np.arange(len(network.outputs))))


@cache
def networks():
    def new(name, kind):
        sizes = "2x3-2x2-2" if name == "tdnn" else kind.sizes.format(inputs=2, outputs=2)
        sizes = re.sub(r"\d+", lambda found: str(min(3, int(found[0]))), sizes)
        patterns = patterns_for(kind.network(kind.layers(sizes)))
        return simulator.new(sizes, kind=name, patterns=patterns)

    artmap = ARTMAP.network(parse_layers("2-2-1-2"))
    artmap = replace(artmap, learning_function="ARTMAP", update_function="ARTMAP_Stable")
    plain = replace(layered("2-2-1"), coding=CODING)
    return [_sited(), plain, *starmap(new, KINDS.items()), initialise(artmap, 1)]


@cache
def fitting_networks(rule):
    return [each for each in (*networks(), layered("2-1")) if not any(RULES[rule].misfits(each))]


@cache
def network_texts():
    return ["".join(network_text(each)) for each in networks()]


@cache
def grown_texts():
    """Networks of the families that keep more than weights, once they have learnt."""
    inputs = np.random.default_rng(0).random((12, 2))
    patterns = PatternSet(inputs, np.eye(2)[(inputs[:, 0] > inputs[:, 1]) * 1])
    texts = []
    for name in ("GMDH", "CMAC", "Parzen_Windows", "RCE", "ELM", "RBF_Stages", "TACOMA"):
        own = [each for each in networks() if each.learning_function == name]
        trainer = Trainer((own or fitting_networks(name))[0], patterns, RULES[name], {})
        trainer.train(1)
        texts.append("".join(network_text(trainer.network)))
    return texts


@cache
def pattern_texts():
    def variable(*shapes):
        arrays = tuple(np.arange(np.prod(each), dtype=float).reshape(each) for each in shapes)
        return VariableValues(shapes[0][:-1], arrays)

    two = PatternSet(np.zeros((2, 1)), np.eye(2)[:, :1])
    classes = replace(XOR, classes=("a", "b", "b", "b"), class_distribution=(2, 1))
    sets = [
        replace(classes, remap=Remap("Threshold", (0.0, 0.5, 0.0, 1.0))),
        replace(two, variable_inputs=variable((4, 1), (3, 1)), subpatterns=(2, 1, 1, 1)),
        replace(
            two,
            variable_inputs=variable((2, 3, 1), (1, 2, 1)),
            variable_targets=variable((2, 2, 1), (1, 1, 1)),
            classes=("a", "b"),
            class_distribution=(1, 2),
            remap=Remap("LinearScale", (0.1, 0.0)),
        ),
        replace(XOR, names=tuple("abcd"), column_names=tuple("xyz"), coding=CODING),
        replace(XOR, notes=("n", "", "", "m"), comments=("c",), remap=Remap("Norm")),
    ]
    typed = "No. of patterns : 2\nNo. of input units : 2\n0,5 1\n1 0,25 # b\n"
    return [*("".join(patterns_text(each)) for each in sets), typed]


@cache
def result_texts():
    outputs = np.array([[0.9, 0.1], [0.5, 0.5], [0.2, 0.7]])
    each = Results(1, outputs, outputs[:, :1], outputs.round()), Results(2, outputs[:, :1])
    return ["".join(results_text(results)) for results in (*each, replace(each[0], inputs=None))]


@cache
def workbook():
    book = openpyxl.Workbook()
    book.create_sheet("Notes").append(["About"])
    book.active.append(["day", "x", "ok", "kind"])
    for day in (1, 2, 3):
        book.active.append([datetime.date(2024, 1, day), day / 2, day > 1, "ab"[day % 2]])
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@cache
def old_workbook():
    sheet = (book := xlwt.Workbook()).add_sheet("data")
    for row, values in enumerate((("x", "kind"), (0.5, "a"), (2, "b"))):
        for column, value in enumerate(values):
            sheet.write(row, column, value)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def ods_cell(value):
    if value is None:
        return "<table:table-cell/>"
    kinds = {str: '"string"', datetime.date: f'"date" office:date-value="{value}"'}
    kind = kinds.get(type(value), f'"float" office:value="{value}"')
    return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def ods_workbook(rows):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="data">{rows}</table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")
    return stream.getvalue()


@cache
def project_texts():
    texts = []
    for rule in ("Rprop", "SCG", "RBF-DDA", "PruningFeedForward"):
        network = next(each for each in networks()[1:] if not any(RULES[rule].misfits(each)))
        network, patterns = replace(network, learning_function=rule), patterns_for(network)
        session = Session()
        session.begin(State(network, network, Source("a.net"), (OpenSet(patterns, Source("a")),)))
        if rule == "PruningFeedForward":
            session.settings.set_parameters({"first_epochs": 1, "retraining": 1})
        session.training.step_epoch()
        session.training.new_weights(2)
        session.training.step_epoch()
        session.training.step_pattern()
        if rule == "Rprop":
            vary = (Variation.parse("hidden=1,2"),)
            plan = ExperimentPlan(network, patterns, Setup(rule=rule, epochs=2), 1, vary)
            session.experiments.result = run_experiment(plan, 1)
        record = project_record(Project.of(session)) | {"path": None}
        for entry in (record["network"], *record["sets"]):  # As in a recovery copy.
            entry |= {"path": "a.pat", "unsaved": True}
        texts.append(json.dumps(record))
    return texts


@cache
def lesson_texts():
    return [path.read_text("utf-8") for path in sorted(ROOT.glob("resources/lessons/*.toml"))]


@cache
def saved_text(name):
    return (SAVED / name).read_text("utf-8")
