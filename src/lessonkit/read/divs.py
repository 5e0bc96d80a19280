"""The fenced divs of a Quarto document."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lessonkit.read.regions import Region

_FENCE = re.compile(r"^[ \t>]*(?:(?:[-*+]|\d+\.)[ \t]+)?:{3,}[ \t]*(.*?)[ \t:]*$", re.M)
_CLASS = re.compile(r"(?<![^\s{])\.([\w-]+)|\A([\w-]+)\Z")


class Div(NamedTuple):
    classes: set[str]
    start: int
    end: int


def divs(text: str, parts: list[Region]) -> Iterator[Div]:
    """`parts` are the text's regions. A div that is never closed ends with the text."""
    literal = [part for part in parts if part.kind in ("cell", "code", "comment", "html")]
    opened: list[Div] = []
    for fence in _FENCE.finditer(text):
        if any(part.start <= fence.start() < part.end for part in literal):
            continue
        if fence[1]:
            classes = {dotted or bare for dotted, bare in _CLASS.findall(fence[1])}
            opened.append(Div(classes, fence.start(), len(text)))
        elif opened:
            yield opened.pop()._replace(end=fence.end())
    yield from opened


def encloses(found: list[Div], name: str, offset: int) -> bool:
    return any(name in div.classes and div.start <= offset < div.end for div in found)
