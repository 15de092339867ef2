"""Keeping machine code between starts, and running it without Numba, which is slow to import.

Numba's own cache needs Numba, writes beside the source, raises an error on a full disk, and runs
damaged code. This one can cost time, but never stops training. `keys` tells one code from another,
`folder` keeps it, `linking` makes it callable, and `compiler` knows whether Numba works here.
The window has it compiled `apart`.
"""

import time

STARTED = time.time()  # Before any module with code to compile is read.
