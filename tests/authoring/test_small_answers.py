import pytest

import lessonkit as lk


def test_a_tiny_answer_that_is_shown_as_such_does_not_accept_zero():
    with pytest.raises(ValueError, match="would accept 0"):
        lk.numeric("What is the charge?", lk.scientific(1.6e-19))
    assert lk.numeric("What is left?", lk.number(1.6e-19, 1)).answer_text() == "0.0"


def test_an_answer_too_small_for_decimals_gets_a_power_of_ten():
    assert lk.numeric("What is h?", 6.626e-34, tolerance=2e-36).answer_text() == "6.63×10⁻³⁴"


@pytest.mark.parametrize(
    ("answer", "shown", "target"),
    [
        (1e-8, "0.000000010", "1e-08"),
        (1e-8 - 1e-23, "0.000000010", "1e-08"),
        (lk.scientific(1.6e-19), "1.6×10⁻¹⁹", "1.6e-19"),
        (2.5e-5, "0.000025", "2.5e-05"),
        (3e-17, "0", "0.0"),
    ],
)
def test_with_no_tolerance_only_a_rounding_error_becomes_zero(answer, shown, target):
    question = lk.numeric("How much?", answer, tolerance=0)
    assert question.answer_text() == shown
    assert f'data-answer="{target}"' in question.html()
