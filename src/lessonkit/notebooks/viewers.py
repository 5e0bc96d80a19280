"""Rewrites what Pandoc would write in a way that notebook viewers misread."""

import re
from html import escape

from lessonkit.notebooks import pandoc
from lessonkit.notebooks.pandoc import Node, node, text

_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_DELIMITED = {"TwoParens": "({})", "OneParen": "{})"}


def readable(element: Node) -> list[Node] | None:
    """For `pandoc.rewrite`."""
    match element["t"], element.get("c"):
        case "BlockQuote", _:
            return [pandoc.rewrite(element, _in_quotation)]
        case "Table", _:
            return [pandoc.rewrite(element, _in_table)]
        case "OrderedList", [[first, style, delimiter], items] if _is_lettered(style["t"]):
            # Markdown has only numbers, and the text may speak of "part (b)".
            form = _DELIMITED.get(delimiter["t"], "{}.")
            labels = (form.format(_letters(first + n, style["t"])) for n in range(len(items)))
            return [node("BulletList", list(map(_labelled, labels, items)))]
    return None


def _in_quotation(element: Node) -> list[Node] | None:
    """Jupyter lifts formulas out first, and would take each line's `>` along."""
    if element["t"] != "Math":
        return None
    kind, formula = element["c"]
    return [node("Math", [kind, _on_one_line(formula)])]


def _in_table(element: Node) -> list[Node] | None:
    """A bar would end the column; and in a table written as HTML, Pandoc leaves TeX untypeset."""
    if element["t"] == "Math":
        kind, formula = element["c"]
        formula = _on_one_line(formula).replace(r"\|", r"\Vert{}")
        formula = re.sub(r"(\{[lcr|]+\})|\|", lambda bar: bar[1] or r"\vert{}", formula)
        dollars = "$$" if kind["t"] == "DisplayMath" else "$"
        return [node("RawInline", ["html", dollars + formula + dollars])]
    if element["t"] == "Code" and "|" in element["c"][1]:
        code = re.sub(r"[|*_`$\\]", lambda sign: f"&#{ord(sign[0])};", escape(element["c"][1]))
        return [node("RawInline", ["html", f"<code>{code}</code>"])]
    return None


def _on_one_line(formula: str) -> str:
    return " ".join(re.sub(r"(\\.)|%.*", r"\1", formula).strip().split("\n"))


def _is_lettered(style: str) -> bool:
    return style.endswith(("Alpha", "Roman"))


def _letters(count: int, style: str) -> str:
    roman = "x" * (count // 10) + _ROMAN_UNITS[count % 10]
    letters = roman if style.endswith("Roman") else chr(ord("a") + (count - 1) % 26)
    return letters.upper() if style.startswith("Upper") else letters


def _labelled(label: str, item: list[Node]) -> list[Node]:
    if item and item[0]["t"] in ("Para", "Plain"):
        return [node(item[0]["t"], [text(f"{label} "), *item[0]["c"]]), *item[1:]]
    return [node("Plain", [text(label)]), *item]
