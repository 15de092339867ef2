"""Picture files: finding them, decoding them, MNIST's idx format, and packing them in projects."""
