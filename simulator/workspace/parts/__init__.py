"""The parts that a `Session` holds. Each has one job, and is given the parts that it needs."""
