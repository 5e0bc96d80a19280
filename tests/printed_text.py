"""The text on a sheet of a PDF."""

import math


def sizes(sheet):
    """Of each piece, in points as printed."""
    found = []
    forms = []  # pypdf measures the text in a form object without that object's own scale

    def note(text, outer, inner, font, size):
        if text.strip() and font:
            found.append(round(abs(size * outer[0] * inner[0] * math.prod(forms)), 1))

    sheet.extract_text(
        visitor_text=note,
        visitor_operand_before=lambda name, _, outer, __: name == b"Do" and forms.append(outer[0]),
        visitor_operand_after=lambda name, *_: name == b"Do" and forms.pop(),
    )
    return found
