"""Data that a pin of format 1 need not hold: it passes without, gains it, and then compares it."""

LESSON = """
```{python}
import os
import altair as alt, matplotlib.pyplot as plt, pandas as pd, plotly.express as px
import lessonkit as lk
from IPython.display import HTML
from results import k
```

```{python}
#| label: tbl-cases
lk.table({"case": [lk.tex("x<a"), lk.tex("x>a")], "J": [k, 1]})
```

```{python}
#| label: counted
alt.Chart(pd.DataFrame({"z": range(k)})).mark_bar().encode(x="count()")
```

```{python}
#| label: animated
HTML(px.scatter(x=[1, 1], y=[1, k], animation_frame=[0, 1]).to_html(include_plotlyjs=False))
```

```{python}
#| label: saved
for folder, top in [("ridge", k), ("lasso", 1)]:
    os.makedirs(folder, exist_ok=True)
    plt.plot([0, top])
    plt.savefig(f"{folder}/loss.png")
    plt.close()
```

![](ridge/loss.png) ![](lasso/loss.png)
"""


def test_a_pin_without_them_passes_then_gains_and_compares_them(course):
    course.write("index.qmd", LESSON)
    course.write("results.py", "k = 2")
    course.run("accept")
    path = course.root / "_pins" / "index.qmd.pins"
    whole = path.read_text(encoding="utf-8")
    required = [line for line in whole.split("\n") if "(also)" not in line]
    path.write_text("\n".join(required), encoding="utf-8")
    course.run("check")
    course.run("accept")
    assert path.read_text(encoding="utf-8") == whole
    course.write("results.py", "k = 33")
    printed = course.run("check", status=1)
    for label in ("tbl-cases", "counted", "animated", "saved"):
        assert f"`{label}` changed" in printed
