"""Stacks and networks for pictures, exported, run and compared with the kernel."""

import json
import runpy
import subprocess
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.errors import UserError
from simulator.export.files import export_network
from simulator.export.interface import without_scaling
from simulator.model.coding import Coding, ColumnCoding, pixel_columns
from simulator.model.picture_shape import PictureShape
from tests.export.targets import TARGETS, assert_close, compile_c, in_kernel, in_onnx, in_python

STACKS = [
    "12x9x3-conv4x3:pad1-pool2-norm-conv5x2:stride2:leaky-drop0.3-7:tanh-norm-4",
    "9x11-conv3x4:stride3:pad3:linear-pool3:stride2:pad2-meanpool3:stride1:pad1:tanh-3:linear",
    "5-4x6:logistic-norm-conv2x4:linear-drop0.5:tanh-3x2",
    "4x4-norm:linear-conv3x4-norm-1",
    "6-drop0.1-9-norm:leaky-drop0.2-300:logistic-5:relu-norm-3",
    "1-1:leaky",
    "8x8-conv2x3:pad1-4x4:local3:tanh-2x2:local3:tanh-3",
]
NAMES = ('a "cat" */ ??/', "cão\\", '"""\n$name%s')


def drawn(text):
    """No bias, scale or running average is left at a value that would hide a mistake."""
    network, random = simulator.new(text), np.random.default_rng(1)
    noise = random.uniform(-0.2, 0.2, len(network.parameters))
    return replace(network, parameters=network.parameters + noise)


def rows_for(network, count=5):
    rows = np.random.default_rng(2).uniform(-1, 1, (count, len(network.inputs)))
    return rows.astype(np.float32).astype(float)


def for_pictures(network, shape, white=1.0, **facts):
    pixels = (replace(each, scale=white) for each in pixel_columns(shape))
    columns = (*pixels, ColumnCoding("class", True, NAMES))
    return replace(network, coding=Coding(columns, picture=shape, **facts))


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("text", STACKS)
def test_every_layer_and_function_gives_the_kernels_outputs(text, target, tmp_path):
    rows = rows_for(network := drawn(text))
    expected = in_kernel(network, rows)
    assert np.ptp(expected, axis=0).max() > 1e-3
    rows[1, -1] = expected[1] = np.nan
    assert_close(target(network, tmp_path, rows), expected)


@pytest.mark.parametrize("target", TARGETS)
def test_a_deep_stack_takes_and_gives_the_tables_units(target, tmp_path):
    columns = (
        ColumnCoding("area", offset=80.0, scale=30.0, fill=75.0),
        ColumnCoding("town", categories=("a", "b"), off=-1.0),
        ColumnCoding("price", True, offset=2e5, scale=5e4),
    )
    network = replace(drawn("3-6-norm-drop0.2-1:linear"), coding=Coding(columns))
    rows = [[120, 1, 0], [np.nan, 0, 1], [60, np.nan, np.nan]]
    expected = 2e5 + 5e4 * in_kernel(network, [[4 / 3, 1, -1], [-1 / 6, -1, 1], [np.nan] * 3])
    assert_close(target(network, tmp_path, rows), expected)


@pytest.mark.parametrize("target", [in_python, in_onnx])
@pytest.mark.parametrize("count", [1, 300])
def test_any_number_of_rows_will_do(target, count, tmp_path):
    rows = rows_for(network := drawn(STACKS[0]), count)
    assert_close(target(network, tmp_path, rows), in_kernel(network, rows))


def test_onnx_has_the_usual_operators_and_names_the_classes(tmp_path):
    onnx = pytest.importorskip("onnx")
    network = drawn("8x6-conv2x3-pool2-meanpool2-norm-3")
    export_network(for_pictures(network, PictureShape(1, 6, 8)), tmp_path / "a.onnx")
    model = onnx.load(tmp_path / "a.onnx")
    wanted = {"Conv", "Relu", "MaxPool", "AveragePool", "BatchNormalization", "Gemm", "Softmax"}
    assert wanted <= {node.op_type for node in model.graph.node}
    facts = {each.key: json.loads(each.value) for each in model.metadata_props}
    assert facts == {"classes": list(NAMES), "picture": [1, 6, 8]}


@pytest.mark.parametrize("text", ["4x2x3-conv2x2-3", "24-3"])
def test_the_code_says_how_to_prepare_a_picture_and_names_the_classes(text, tmp_path):
    network = for_pictures(simulator.new(text), PictureShape(3, 2, 4))
    assert "4x2x3, with values from 0 (black) to 1" in export_network(network, tmp_path / "a.c")[-1]
    header = (tmp_path / "a.h").read_text("utf-8")
    for words in ("4 pixels wide and 2 high", "in[(channel * 2 + row) * 4 + column]", "by 255"):
        assert words in header
    assert "in[5]" not in header and "table" not in header
    (tmp_path / "use.c").write_text(
        '#include <stdio.h>\n#include "a.h"\n'
        'int main(void) { for (int i = 0; i < 3; i++) printf("%s|", a_classes[i]); return 0; }\n'
    )
    compile_c("-o", tmp_path / "use", tmp_path / "use.c")
    printed = subprocess.run(tmp_path / "use", capture_output=True, encoding="utf-8").stdout
    assert printed.split("|")[:-1] == list(NAMES)
    export_network(network, tmp_path / "a.py")
    assert runpy.run_path(str(tmp_path / "a.py"))["a"].classes == NAMES


def test_a_table_of_pixels_keeps_its_units_unless_the_scaling_is_left_out(tmp_path):
    shape = PictureShape(1, 3, 3)
    network = for_pictures(drawn("3x3-conv2x2-3"), shape, 255.0, background=0.0)
    rows = abs(rows_for(network))
    assert_close(in_python(network, tmp_path, 255 * rows), in_kernel(network, rows))
    text = (tmp_path / "net.py").read_text("utf-8")
    assert "to 255 (white)" in text and "dark background" in text and "by 255" not in text
    assert_close(in_python(without_scaling(network), tmp_path, rows), in_kernel(network, rows))
    assert "to 1 (white)" in (tmp_path / "net.py").read_text("utf-8")


def test_the_program_also_builds_as_cpp_and_keeps_its_maps_off_the_call_stack(tmp_path):
    network = drawn("20x20-conv4x3-pool6-2")
    export_network(network, source := tmp_path / "xor.c", program=True)
    assert "calloc" in source.read_text("utf-8")
    compile_c("-x", "c++", "-Wframe-larger-than=4096", "-o", tmp_path / "run", source, cpp=True)
    rows = rows_for(network, 2)
    lines = "\n".join(" ".join(map(str, row)) for row in rows.tolist())
    printed = subprocess.run(tmp_path / "run", input=lines, capture_output=True, text=True).stdout
    assert_close(np.loadtxt(printed.splitlines()), in_kernel(network, rows))


def test_a_stack_that_has_diverged_is_refused(tmp_path):
    network = drawn("4-3-norm-2")
    with pytest.raises(UserError, match="finite"):
        export_network(replace(network, parameters=np.nan * network.parameters), tmp_path / "a.c")
    assert not list(tmp_path.iterdir())
