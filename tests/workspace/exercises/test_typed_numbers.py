import pytest

from simulator.workspace.exercises.typed_numbers import typed_values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *((each, [0.93]) for each in ("0.93", " 0,93 ", ",93", "0, 93", "≈ 0.93.", "SSE = 0,93")),
        *((each, [0.001]) for each in ("1e-3", "1E-03", "1 e-3", "1 × 10^-3", "10⁻³", "1x10-3")),
        ("−1,5", [-1.5]),
        ("- 2", [-2]),
        ("w1 = -0.5", [-0.5]),
        ("1.234,5", [1234.5]),
        ("1 500", [1500]),
        ("1,250", [1.25, 1250]),
        ("120 épocas", [120]),
        ("12 epochs", [12]),
        ("50 %", [0.5, 50]),
        ("15/30", [0.5, 15]),
        *((each, []) for each in ("", "many", "1 or 2", "0.5 0.6", "nan", "1e999", "9" * 500)),
    ],
)
def test_what_a_text_can_mean(text, values):
    assert typed_values(text) == pytest.approx(values)


@pytest.mark.parametrize("text", ["0,93", "93", "93%", "93,0 %", "93 de 100"])
def test_a_share_may_be_a_percentage(text):
    assert pytest.approx(0.93) in typed_values(text, is_share=True)
