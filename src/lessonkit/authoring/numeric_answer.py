"""How exactly a numeric question's answer is judged and shown."""

import math
import re

import numpy as np

from lessonkit.authoring.markup import to_value
from lessonkit.authoring.number import MOST_DIGITS, number, scientific

_ROUNDING_NOISE = 1e-12


def target_and_shown(question: object, answer: object, tolerance: float) -> tuple[float, str]:
    """The number that a reply is compared with, and the answer as the reader sees it."""
    exact = None if isinstance(answer, bool | np.bool_) else to_value(answer).number
    if exact is None or not math.isfinite(exact):
        raise ValueError(f"the answer to {question!r} is {answer!r}; it must be a finite number")
    if not 0 <= tolerance < math.inf:
        raise ValueError(f"the tolerance of {question!r} is {tolerance!r}; it must be 0 or more")
    # Only its author can tell 1.6e-19 from a rounding error, by showing its digits.
    noise = 0 if re.search("[1-9]", answer if isinstance(answer, str) else "") else _ROUNDING_NOISE
    if noise < abs(exact) <= tolerance:
        raise ValueError(
            f"the answer to {question!r} is {exact:g}, so a tolerance of {tolerance:g} would "
            "accept 0; give a smaller one"
        )
    digits = _decimals(exact if abs(exact) > noise else 0, tolerance)
    target = round(exact, digits + 4) + 0.0
    whole = target == round(target)
    if isinstance(answer, str):
        shown = answer
    elif whole or digits <= MOST_DIGITS:
        shown = number(target, digits=0 if whole else digits)
    else:
        shown = scientific(target, max(0, digits + math.floor(math.log10(abs(target)))))
    return target, shown


def _decimals(answer: float, tolerance: float) -> int:
    """Enough to judge a reply, and too few for the last bits, which differ by machine."""
    if tolerance:
        return max(0, math.ceil(-math.log10(tolerance)))
    power = int(f"{answer:e}".partition("e")[2])
    return max(6, 1 - power)
