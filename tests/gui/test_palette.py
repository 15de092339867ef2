"""The palette stays readable with colour blindness, and on a projector that washes it out."""

from itertools import combinations, product

import numpy as np
import pytest

from simulator.gui.widgets import theme

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
STRAY_LIGHT = 0.1  # A lit hall leaves a contrast of about 10 to 1.
THEMES = pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])


def seen(colour, eye):
    """In CIELAB, where a distance of about 2 can just be noticed."""
    levels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    light = np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    light = STRAY_LIGHT + (1 - STRAY_LIGHT) * np.clip(EYES[eye] @ light, 0, 1)
    x, y, z = np.cbrt(TO_XYZ @ light)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_distance(colours):
    pairs = product(combinations(colours, 2), EYES)
    return min(np.linalg.norm(seen(a, eye) - seen(b, eye)) for (a, b), eye in pairs)


@THEMES
def test_the_signs_differ_clearly_from_each_other_and_from_the_paper(colours):
    assert least_distance([colours.negative, colours.paper, colours.positive]) > 30


@THEMES
def test_classes_differ_in_colour_as_well_as_in_shape(colours):
    assert least_distance([colours.paper, *colours.classes[:4]]) > 15
    assert least_distance([colours.paper, *colours.classes]) > 12


@THEMES
@pytest.mark.parametrize("eye", EYES)
def test_an_amount_can_be_read_from_lightness_alone(colours, eye):
    steps = np.diff([seen(each, eye)[0] for each in colours.amount])
    assert (steps > 12).all() or (steps < -12).all()
