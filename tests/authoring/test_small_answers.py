import pytest

import lessonkit as lk


def test_a_tiny_answer_that_is_shown_as_such_does_not_accept_zero():
    with pytest.raises(ValueError, match="would accept 0"):
        lk.numeric("What is the charge?", lk.scientific(1.6e-19))
    assert lk.numeric("What is left?", lk.number(1.6e-19, 1)).answer_text() == "0.0"


def test_an_answer_too_small_for_decimals_gets_a_power_of_ten():
    assert lk.numeric("What is h?", 6.626e-34, tolerance=2e-36).answer_text() == "6.63×10⁻³⁴"
