"""The version, apart from the package so that reading it needs nothing else."""

__version__ = "0.1.0"
