"""Quarto's own components, whose colours are compiled for white paper, read in the dark."""

import io

import pytest
from PIL import Image
from scratch_course import ScratchCourse

FILES = {
    "_quarto.yml": """
        project: {type: website}
        website:
          navbar:
            left: [{text: More, menu: [post.qmd]}]
        lessonkit: {theme: true}
    """,
    "post.qmd": "---\ntitle: A post\n---\n",
    "index.qmd": r"""
        ---
        title: Parts
        listing:
          - {id: rows, contents: [post.qmd], filter-ui: true}
          - {id: cards, contents: [post.qmd], type: grid}
        ---

        $\textcolor{blue}{XYZ}$

        ```python
        x = 1 # <1>
        ```
        1. A remark.

        ::: {#rows}
        :::

        ::: {#cards}
        :::
    """,
}
PARTS = [
    "#listing-rows .listing-title",
    "#listing-rows input",
    "#listing-cards .listing-title",
    ".math",
    ".code-annotation-anchor",
    ".code-annotation-container-grid dt",
    ".dropdown-item",
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = ScratchCourse(tmp_path_factory.mktemp("dark"))
    for name, text in FILES.items():
        course.write(name, text)
    course.run("build")
    return course


def is_light_on_dark(part):
    greys = Image.open(io.BytesIO(part.screenshot())).convert("L").tobytes()
    return sorted(greys)[len(greys) // 2] < 60 and max(greys) > 120


def test_each_part_is_light_on_dark(course, show):
    page = show(course, "index.html")
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    page.wait_for_selector("body.quarto-dark")
    page.click(".navbar .dropdown-toggle")
    assert [part for part in PARTS if not is_light_on_dark(page.locator(part))] == []


def test_the_switch_stays_in_the_bar_when_a_phones_menu_opens(course, show):
    page = show(course, "index.html")
    page.set_viewport_size({"width": 375, "height": 667})
    before = page.locator(".lk-scheme").bounding_box()
    page.click(".navbar-toggler")
    page.wait_for_selector(".navbar-collapse.show")
    assert page.locator(".lk-scheme").bounding_box() == pytest.approx(before, abs=2)
