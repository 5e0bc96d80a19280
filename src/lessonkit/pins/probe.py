"""Runs in a lesson's kernel and notes what its outputs alone do not tell."""

import builtins
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any

from lessonkit import mime
from lessonkit.execute.hooks import after_import
from lessonkit.pins import witness
from lessonkit.pins.model import ALSO, UNREADABLE

_witness = witness.Witness()
_last_drawn: list[Any] = []
_saved: dict[Path, Any] = {}


def install(shell: Any) -> None:
    setattr(builtins, witness.NAME, _witness)
    shell.ast_transformers.append(witness.WatchRounding(_witness))
    shell.display_formatter.format = _with_figure_data(shell.display_formatter.format)
    after_import("matplotlib.backend_bases", _watch_drawing)
    after_import("matplotlib.contour", _keep_contour_input)


def drain() -> dict[str, Any]:
    """The evidence of the step that has just run: rounding ties, and figures saved to files."""
    by_name: dict[str, Any] = {}
    for path, figure in _saved.items():
        namesake = by_name.get(path.name)  # in another folder
        by_name[path.name] = figure | ({f"{ALSO} earlier": namesake} if namesake else {})
    evidence = {"ties": _witness.drain(), "saved": by_name}
    _saved.clear()
    _last_drawn.clear()
    return {name: found for name, found in evidence.items() if found}


def _with_figure_data(format_object: Callable[..., Any]) -> Callable[..., Any]:
    """The data travels with the image, so it is cleared, replaced or hidden along with it."""

    @wraps(format_object)
    def formatted(shown: Any, *arguments: Any, **options: Any) -> Any:
        bundle, metadata = format_object(_witness(shown), *arguments, **options)
        if _last_drawn and any(kind.startswith(("image/", "application/pdf")) for kind in bundle):
            figure = _last_drawn.pop()
            if mime.PINS not in bundle:
                bundle[mime.PINS] = {"kind": "figure", "values": _figure_data(figure)}
        return bundle, metadata

    return formatted


def _watch_drawing(module: ModuleType) -> None:
    print_figure = module.FigureCanvasBase.print_figure

    @wraps(print_figure)
    def watched(canvas: Any, filename: Any, *arguments: Any, **options: Any) -> Any:
        result = print_figure(canvas, filename, *arguments, **options)
        _last_drawn[:] = [canvas.figure]
        if isinstance(filename, str | os.PathLike):
            path = Path(filename).absolute()
            _saved.pop(path, None)  # so that the latest comes last
            _saved[path] = _figure_data(canvas.figure)
        return result

    module.FigureCanvasBase.print_figure = watched


def _keep_contour_input(module: ModuleType) -> None:
    initialize = module.ContourSet.__init__

    @wraps(initialize)
    def keeping(contours: Any, axes: Any, *arguments: Any, **options: Any) -> None:
        from lessonkit.pins.matplotlib_artists import keep_contour_input

        initialize(contours, axes, *arguments, **options)
        keep_contour_input(contours, arguments, options.get("levels"))

    module.ContourSet.__init__ = keeping


def _figure_data(figure: Any) -> dict[str, Any]:
    from lessonkit.pins.matplotlib_data import figure_data

    try:
        return figure_data(figure)
    except Exception as error:  # any library may add artists of its own; the gate reports this
        return {UNREADABLE: f"{type(error).__name__}: {error}"}
