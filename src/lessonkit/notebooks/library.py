"""The part of lessonkit itself that a notebook carries."""

import ast
from functools import cache
from pathlib import Path

from lessonkit.notebooks import imports

_PACKAGE = Path(__file__).parent.parent
_STAND_INS = Path(__file__).with_name("stand_ins")
_REPLACED = ("explore", "quiz", "simulator")


@cache
def library_files() -> dict[str, bytes]:
    """By path: the whole authoring API, since a name of it can reach a cell by any route."""
    files: dict[str, bytes] = {}
    pending = list(imports.modules_used(_offered(), "lessonkit"))
    for module in (module for module in pending if module.startswith("lessonkit.")):
        for file, package in imports.module_files(module, [_PACKAGE.parent]):
            path = file.relative_to(_PACKAGE.parent)
            if path.as_posix() in files:
                continue
            if file.parent.name == "authoring" and file.stem in _REPLACED:
                file = _STAND_INS / file.name
            pending += imports.modules_used(imports.read_module(file), package)
            files[path.as_posix()] = file.read_bytes()
    return files


def _offered() -> ast.Module:
    """The imports of the API, which lessonkit writes out only for type checkers."""
    statements = ast.walk(imports.read_module(_PACKAGE / "__init__.py"))
    return ast.Module([line for line in statements if isinstance(line, ast.ImportFrom)], [])
