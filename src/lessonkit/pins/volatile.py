"""What differs from run to run, or from machine to machine, without being a result."""

import re
import sys
import tempfile
from pathlib import Path

_ANSI = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# %timeit adds this line only when its runs happen to be uneven.
_UNEVEN_RUNS = re.compile(r"The slowest run took [\d.]+ times longer than the fastest")
_MASKS = [
    (re.compile(pattern), mask)
    for pattern, mask in [
        (r"(?<= at )0x[0-9a-fA-F]+|\b0x[0-9a-fA-F]{9,16}\b", "0x…"),
        (r"\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b", "<id>"),
        (r"\b[0-9a-f]{12}4[0-9a-f]{3}[89ab][0-9a-f]{15}\b", "<id>"),  # uuid4().hex
        (r"(?<= id=')\d{9,}(?=')", "<id>"),
        (r"(?<=[/\\])tmp\w{8}\b|ipykernel_\d+[/\\]\d+\.py|<ipython-input-[\w-]+>", "<temporary>"),
        (r"\bIn ?\[\d+\]", "In[…]"),
        # The reports of %time and %timeit, and the time stamp on a statsmodels summary.
        (r"(CPU times|Wall time): .*", r"\1: <time>"),
        (r"(?<=> )\d.* per loop \(mean .*", "<time> per loop"),
        (r"(\bDate:[ |]+)\w{3}, \d\d \w{3} \d{4}", r"\1<date>"),
        (r"(\bDate:[ |]+)\d{4}-\d\d-\d\d \d\d:\d\d(?= +\|? *BIC)", r"\1<date>"),
        (r"(\bTime:[ |]+)\d\d:\d\d:\d\d(?= +\|? *[A-Z])", r"\1<time>"),
    ]
]
_ITEM = r"""(?:'[^'\\]*'|"[^"\\]*"|\([^(){}]*\)|<[^<>{}]*>|[\w.+-]+)"""
_SET = re.compile(rf"(?<![\w}}^\\])\{{({_ITEM}(?:, {_ITEM})+)\}}")


def screen_lines(printed: str) -> list[str]:
    """The lines as they end up: without colours, and with only the last state of a progress bar."""
    lines = _ANSI.sub("", printed).split("\n")
    return [line.rstrip("\r").rpartition("\r")[2] for line in lines if not _UNEVEN_RUNS.match(line)]


def steady(line: str, root: Path) -> str:
    """A line of a pin, with all that is volatile masked."""
    for folder, mask in _folders(root):
        if folder in line:
            line = re.sub(rf"(?<![\w/.]){re.escape(folder)}(?![\w.-])", mask, line)
    for pattern, mask in _MASKS:
        line = pattern.sub(mask, line)
    return _SET.sub(lambda match: f"{{{', '.join(sorted(re.findall(_ITEM, match[1])))}}}", line)


def _folders(root: Path) -> list[tuple[str, str]]:
    folders = {str(root): "<course>", sys.prefix: "<python>", tempfile.gettempdir(): "<tmp>"}
    return sorted(folders.items(), key=lambda pair: -len(pair[0]))
