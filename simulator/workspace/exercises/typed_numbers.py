"""Numbers as students type them."""

from simulator.formats.text import number


def typed_number(text: str) -> float:
    """With either decimal mark. "93%" is 0.93. Anything else raises a UserError."""
    figures = text.strip().removesuffix("%").rstrip()
    return number(figures) / (100 if is_percentage(text) else 1)


def is_percentage(text: str) -> bool:
    return text.rstrip().endswith("%")
