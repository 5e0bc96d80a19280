import pytest

from lessonkit.notebooks.gaps import solved, with_gaps


@pytest.mark.parametrize(
    ("solution", "student"),
    [
        ("a = 1\nη = 'é' * a  # fill in", "a = 1\nη = ...  # ?"),
        ("w -= eta * g  # fill in", "w -= ...  # ?"),
        ("def f(x):\n    return x  # fill in", "def f(x):\n    return ...  # ?"),
        ("x = f(\n    1,  # fill in\n    2,\n)\ny = 2", "x = ...  # ?\ny = 2"),
        ("x = (\n    1 + 2\n)  # fill in", "x = ...  # ?"),
        ("x = (1 + 2)  # fill in", "x = ...  # ?"),
        ("while a < b:  # fill in\n    a += 1", "while ...:  # ?\n    a += 1"),
        (
            "for k in range(3):  # fill in\n    a = k  # fill in",
            "for k in ...:  # ?\n    a = ...  # ?",
        ),
        ("if a:\n    b.append(a)  # fill in", "if a:\n    ...  # ?"),
        (
            "if a:  # fill in\n    b = 1\nelse:\n    b = 2",
            "if ...:  # ?\n    b = 1\nelse:\n    b = 2",
        ),
        ("%matplotlib inline\nx = 1  # fill in", "%matplotlib inline\nx = ...  # ?"),
        ("def f():  # fill in\n    x = 1  # fill in\ny = 2", "...  # ?\ny = 2"),
        ("x = 1\ny = 2", "...  # ?"),
        ("%%time\nx = 1  # fill in", "%%time\nx = ...  # ?"),
        ("%%bash\necho 1  # fill in", "...  # ?"),
        ("x = 1  # fill in\ny = 2  #Fill in", "x = ...  # ?\ny = ...  # ?"),
        ("a = 0\nfor k in r:\n    # fill in\n    a += k", "a = 0\n...  # ?"),
        ("a = 0\nif a:\n    b = 1\nelse:  # fill in\n    b = 2", "a = 0\n...  # ?"),
    ],
)
def test_a_marked_line_loses_its_answer(solution, student):
    assert with_gaps(solution, "?") == student


def test_with_no_mark_the_names_that_are_checked_stay():
    solution = "import np\nhelp = 1\na, b = 1, 2\na = a + 1\ndef f(x):\n    return x\ndef g(): ..."
    assert with_gaps(solution, "?", {"np", "a", "f"}) == "a = ...  # ?\ndef f(x):\n    ...  # ?"


def test_the_solution_loses_only_its_marks():
    assert solved("x = 1  # fill in\ny = 2  # why") == "x = 1\ny = 2  # why"
