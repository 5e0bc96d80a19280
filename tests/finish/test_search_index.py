"""Search shows what a reader sees: formulas and not their TeX, and no speaker notes."""

import json

import pytest
from scratch_course import ScratchCourse

FORMULAS = [
    (r"\hat y = w_0 + w_1 x^2", "y\u0302 = w₀+w₁x²"),
    (r"\frac{a + b}{2 n}", "(a+b)/(2n)"),
    (r"\frac{\partial J}{\partial w_j}", "∂J/∂wⱼ"),
    (r"e^{a + b} \sqrt{x + 1}", "e^(a+b) √(x+1)"),
    (r"\sum_{i=1}^n X^\top", "∑ᵢ₌₁ⁿXᵀ"),
    (r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}", "[1 2; 3 4]"),
    (r"\eta", "η"),  # with which the next one begins
    (r"\eta < \lambda_{\text{max}}", "η &lt; λ_max"),
    (r"\newcommand{\rate}{\eta} 2\rate", "2η"),
    (r"\rate = `{python} 1 / 4`", "η = 0.25"),
    (r"\text{<b>}", "&lt;b&gt;"),
]

PAGE = r"""
---
title: On $\alpha$
format:
  html: default
  revealjs: {output-file: slides.html}
---

Opening words.

## Choosing $\beta_1$ {#choosing}

Q&A: $x_i$ is `row[x_i]`, not `w_k`.

## Spelt like code

$w_k$

## Formulas

"""

DECK = r"""
---
title: Only a deck
format: revealjs
---

## Slide

Ask them. They know.

::: {.notes}
Ask them.
:::

::: {.notes}
Whisper that $\mu < 1$ & more.

- And this.
:::
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = ScratchCourse(tmp_path_factory.mktemp("search"))
    course.write(
        "_quarto.yml", "project: {type: website}\nwebsite: {sidebar: {contents: [index.qmd]}}\n"
    )
    course.write("index.qmd", PAGE + "".join(f"${tex}$\n\n" for tex, _ in FORMULAS))
    course.write("deck.qmd", DECK)
    course.run("build")
    return course


def entry(course, href):
    entries = json.loads((course.site / "search.json").read_bytes())
    return next(entry for entry in entries if entry["href"] == href)


def test_formulas_are_plain_text(course):
    lines = entry(course, "index.html#formulas")["text"].splitlines()
    assert lines[1:] == [plain for _, plain in FORMULAS]


def test_so_are_those_of_titles_but_code_is_kept(course):
    found = entry(course, "index.html#choosing")
    assert (found["title"], found["crumbs"], found["section"]) == ("On α", ["On α"], "Choosing β₁")
    assert found["text"].endswith("Q&A: xᵢ is row[x_i], not w_k.")


def test_a_pages_excerpt_starts_with_its_text_and_not_its_links(course):
    assert entry(course, "index.html")["text"].strip() == "Opening words."


def test_a_deck_without_a_page_is_found_without_its_notes(course):
    assert entry(course, "deck.html#slide")["text"].strip() == "Slide\nAsk them. They know."


def test_a_cached_page_keeps_its_entries(course):
    before = entry(course, "index.html#choosing")
    course.edit("deck.qmd", "They know.", "They guess.")
    course.run("build")
    assert "They guess." in entry(course, "deck.html#slide")["text"]
    assert entry(course, "index.html#choosing") == before
