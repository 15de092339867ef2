"""The Experiment panel: its form, and its results as tables, curves and bars."""
