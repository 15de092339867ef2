"""Building and calling what was exported, as a user's program would."""

import ctypes
import json
import runpy
import shutil
import subprocess
import sys

import numpy as np
import pytest

from simulator.export.files import export_network
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import activity

STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]


def compile_c(*arguments, cpp=False):
    compiler = shutil.which("c++") if cpp else shutil.which("cc") or shutil.which("gcc")
    if not compiler:
        pytest.skip("There is no compiler.")
    standard = "-std=c++11" if cpp else "-std=c99"
    command = [compiler, standard, *STRICT, *map(str, arguments), "-lm"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert (done.returncode, done.stderr) == (0, "")


def library(source):
    built = source.with_name("built.so")
    compile_c("-O2", "-shared", *["-fPIC"] * (sys.platform != "win32"), "-o", built, source)
    return ctypes.CDLL(str(built))


def call(function, rows, width, init=False, number=np.float32):
    """The outputs for each row, and the statuses."""
    outputs, statuses = np.zeros((len(rows), width), number), []
    for at, (row, out) in enumerate(zip(np.array(rows, number), outputs, strict=True)):
        pointers = (each.ctypes.data_as(ctypes.c_void_p) for each in (row, out))
        statuses.append(function(*pointers, int(init and at == 0)))
    return outputs, statuses


def in_c(network, folder, rows):
    export_network(network, folder / "net.c")
    return call(library(folder / "net.c").net, rows, len(network.outputs))[0]


def in_python(network, folder, rows):
    export_network(network, folder / "net.py")
    return runpy.run_path(str(folder / "net.py"))["net"](rows)


def in_onnx(network, folder, rows):
    onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")
    path, rows = folder / "net.onnx", np.array(rows, np.float32)
    export_network(network, path)
    onnx.checker.check_model(path, full_check=True)
    model = runtime.InferenceSession(path, providers=["CPUExecutionProvider"])
    metadata = model.get_modelmeta().custom_metadata_map
    if "initial_state" not in metadata:
        return model.run(None, {"input": rows})[0]
    state, outputs = np.array([json.loads(metadata["initial_state"])]), []
    for row in rows:
        output, state = model.run(None, {"input": row[None], "state": state})
        outputs.append(output[0])
    return np.array(outputs)


TARGETS = [in_c, in_python, in_onnx]


def in_kernel(network, rows):
    layout = Layout(network)
    return activity(layout, layout.vector(network), np.array(rows, float), layout.outputs).output


def assert_close(outputs, expected):
    """To 1e-5, or as closely as a float can hold a large value."""
    assert np.shape(outputs) == np.shape(expected)
    limit = np.maximum(1e-5, 2**-23 * np.abs(np.nan_to_num(expected)))
    np.testing.assert_array_equal(np.isnan(outputs), np.isnan(expected))
    assert not (np.abs(outputs - expected) > limit).any()
