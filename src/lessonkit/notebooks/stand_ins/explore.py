"""In a notebook, `explore` runs its function live, under ipywidgets' sliders."""

from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from numbers import Rational, Real
from typing import Any

from lessonkit.authoring.simulator import show  # type: ignore[attr-defined]  # the stand-in
from lessonkit.authoring.table import table


def explore(
    function: Callable[..., Any],
    /,
    *,
    alt: str | None = None,
    start: Mapping[str, Any] | Iterable[Any] | None = None,
    **arguments: Iterable[Any],
) -> None:
    def draw(**positions: int) -> None:
        result = function(**{name: grid[name][at] for name, at in positions.items()})
        show(table(result) if isinstance(result, Mapping) else result)

    if not isinstance(start, Mapping | None):  # then it is the function's own argument
        arguments, start = {"start": start, **arguments}, None
    grid = {name: list(values) for name, values in arguments.items()}
    opening = dict.fromkeys(grid, 0) | {
        name: [*map(_label, grid[name])].index(_label(value))
        for name, value in (start or {}).items()
    }
    if not find_spec("ipywidgets"):
        return draw(**opening)
    import ipywidgets

    sliders = {
        name: ipywidgets.SelectionSlider(
            # Positions, since ipywidgets compares its values, and arrays do not compare.
            options=[(_label(value), at) for at, value in enumerate(values)],
            index=opening[name],
            description=name,
            continuous_update=False,
        )
        for name, values in grid.items()
    }
    show(ipywidgets.VBox([*sliders.values(), ipywidgets.interactive_output(draw, sliders)]))


def _label(value: Any) -> str:
    if isinstance(value, Real) and not isinstance(value, Rational):
        return f"{float(value) + 0:.12g}"
    words = str(getattr(value, "__name__", value))
    return type(value).__name__ if " at 0x" in words else words
