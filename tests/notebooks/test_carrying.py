"""However a lesson reaches its code and files, its notebook has them, but for those omitted."""

import pytest
from colab_like import ColabLike, printed, read
from nbformat.v4 import new_code_cell
from scratch_course import ScratchCourse

HEAD = "---\nformat: {html: default, ipynb: default}\n"
ROUTES = """---

```{python}
%%time
from pylib.timed import TIMED
```

```{python}
from pathlib import Path
from pylib.common import lk
from installed import INSTALLED
Path("out/made.txt").write_text("made")
ojs_define(rows=[1])
rows = []
```

::: {.slide-only}
```{python}
rows.extend([1, 2])
```

```{python}
rows.pop()
```
:::

```{python}
print("reached", TIMED, INSTALLED, lk.percent(0.5), Path("out/made.txt").read_text(), rows)
```
"""
SLIDERS = """---

```{python}
import matplotlib.pyplot as plt
import numpy as np
from lessonkit import *

def line(start, weights):
    _, axes = plt.subplots()
    axes.plot(start + weights)
    return axes

explore(line, start=range(2), weights=[np.array([1, 2]), np.array([2, 1])])
```

```{python}
explore(lambda rate: f"at {rate:.1f}", rate=np.float32([0.5, 1]), start={"rate": 1})
```
"""
PRIVATE = """notebooks: {omit: [../data/by-lesson.*, beside.csv]}
---

```{python}
for name in ["course", "folder", "lesson", "nobody"]:
    open(f"../data/by-{name}.csv").close()
open("beside.csv").close()
```
"""
FILES = {
    "_quarto.yml": "project: {type: website}\nnotebooks: {omit: [data/by-course.csv]}",
    "lessons/_metadata.yml": "notebooks: {omit: [data/by-folder.csv]}",
    "lessons/routes.qmd": HEAD + ROUTES,
    "lessons/sliders.qmd": HEAD + SLIDERS,
    "lessons/private.qmd": HEAD + PRIVATE,
    "lessons/out/.gitkeep": "",
    "lessons/beside.csv": "",
    "pylib/timed.py": "TIMED = 1",
    "pylib/common.py": "import lessonkit as lk",
    "src/installed/__init__.py": "from .inner import INSTALLED",
    "src/installed/inner.py": "INSTALLED = 2",
    **{f"data/by-{name}.csv": "" for name in ["course", "folder", "lesson", "nobody"]},
}


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    course = ScratchCourse(tmp_path_factory.mktemp("carrying"))
    for name, text in FILES.items():
        course.write(name, text)
    paths = [str(course.root / "src"), course.environment().get("PYTHONPATH")]
    course.run("build", env={"PYTHONPATH": ":".join(filter(None, paths))})
    return course.site / "lessons"


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    return ColabLike(tmp_path_factory.mktemp("colab"))


def test_it_runs_alone(lessons, colab, tmp_path):
    notebook = colab.run(lessons / "routes.ipynb", tmp_path / "empty")
    assert "reached 1 2 50% made [1]" in printed(notebook)


def test_explore_takes_all_that_it_takes_on_the_page(lessons, colab, tmp_path):
    notebook = read(lessons / "sliders.ipynb")
    move = "[w for w in ipywidgets.widgets.widget._instances.values() if hasattr(w, 'index')]"
    notebook.cells.append(new_code_cell(f"import ipywidgets\n{move}[1].index = 1"))
    widgets = str(colab.run(notebook, tmp_path / "empty").metadata.widgets)
    assert "image/png" in widgets
    assert "<Axes" not in widgets
    assert "at 1.0" in widgets
    assert "traceback" not in widgets


def test_omit_holds_wherever_it_is_written(lessons):
    opening, set_up = (cell.source for cell in read(lessons / "private.ipynb").cells[:2])
    omitted = "data/by-course.csv, data/by-folder.csv, data/by-lesson.csv, lessons/beside.csv"
    assert opening.endswith(omitted)
    assert "beside the notebook: data/by-nobody.csv\n" in set_up
