"""A network as C, Python or ONNX, to run without SNNS Lab."""
