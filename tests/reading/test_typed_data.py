import random
from contextlib import suppress

import pytest

from stepwise.core.errors import InputError
from stepwise.numbers import Matrix, Rational
from stepwise.reading import read_problem

MATRIX = Matrix.of([[1, -2, 3], [4, 5, -6]])


def read(data, **options):
    return read_problem({"method": "pca", "data": data, **options}, allow_files=False)


@pytest.mark.parametrize(
    "text",
    [
        "[1 -2 3; 4 5 -6]",
        "[1, -2, 3; 4, 5, -6;];",
        "1 -2 3; 4 5 -6",
        "[1 -2 3\n 4 5 -6]",
        "[1 -2 ...\n 3; 4 5 -6]",
        "# marks\nX = [1 -2 3;  # first\n 4 5 -6]",
        "[[1, -2, 3], [4, 5, -6]]",
        "[[ 1. -2.  3.]\n [ 4.  5. -6.]]",
        "[[1 -2\n  3]\n [4 5\n  -6]]",
        "np.array([[1, -2, 3],\n [4, 5, -6]], dtype=float)",
        "Matrix([[1, -2, 3], [4, 5, -6]])",
        "((1, -2, 3), (4, 5, -6))",
        "x = (1, -2, 3), y = (4, 5, -6)",
        "{{1, -2, 3}, {4, 5, -6}}",
        r"\begin{bmatrix} 1 & -2 & 3 \\ 4 & 5 & -6 \end{bmatrix}",
        "$$\n\\begin{pmatrix}\n1 & -2 & 3 \\\\[2pt]\n4 & 5 &\n -6 \\\\\n\\end{pmatrix}\n$$",
        r"\left[\begin{array}{rrr} 1 & -2 & 3 \\ 4 & 5 & -6 \end{array}\right]",
        r"\begin{array}{|c|c|c|}\hline 1 & -2 & 3 \\ \hline 4 & 5 & -6 \\ \hline\end{array}",
        r"\frac12 \begin{bmatrix} 2 & -4 & 6 \\ 8 & 2 \cdot 5 & -12 \end{bmatrix}",
        "1/2 [2 -4 6; 8 10 -12]",
        "1/√4[2 -4 6; 8 10 -12]",
        "[2 -4 6; 8 10 -12] / 2",
        "-[-1 2 -3; -4 -5 6]",
        "[1 4; -2 5; 3 -6]^T",
        "[1 4; -2 5; 3 -6]'",
        "[1 4; -2 5; 3 -6]ᵀ",
        r"[1 4; -2 5; 3 -6]^{\mathsf{T}}",
        "[1 1 - 3 1+2; 4 (2 + 3) -6]",
        r"1 -2 (\frac62); 4 5 -6",
        "【１　−２　３；４　５　－６】",
        "X =\n\n     1    -2     3\n     4     5    -6\n",
        "X =\n\n   1.0e+03 *\n\n   0.001  -0.002  0.003\n   0.004  0.005  -0.006\n",
        "     [,1] [,2] [,3]\n[1,]    1   -2    3\n[2,]    4    5   -6\n",
        "1 -2 3\n4 5 -6",
        "1 -2 3;\n4 5 -6;",
    ],
)
def test_every_notation_gives_the_matrix_and_none_says_how_the_samples_run(text):
    problem = read(text, samples="rows")
    assert (problem.data, problem.labels, problem.feature_names) == (MATRIX, None, ())
    assert read(text, samples="columns").data == MATRIX.T
    with pytest.raises(InputError, match="3 samples of 2 features: --samples columns; 2 samples"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "(1, -2, 3), (4, 5, -6)",
        "(1,-2,3) (4,5,-6)",
        "(1, -2, 3)\n(4, 5, -6)",
        "[(1, -2, 3), (4, 5, -6)]",
        r"\{(1, -2, 3), (4, 5, -6)\}",
        "(1, -2, 3)^T, (4, 5, -6)^T",
        "（1，-2，3）、（4，5，-6）",
    ],
)
def test_a_list_of_points_has_one_sample_a_row(text):
    problem = read(text)
    assert (problem.data, problem.samples) == (MATRIX, "rows")


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("[1 3 | 5; 2 4 | 6]", "columns"),
        ("[[1, 3 | 5], [2, 4 | 6]]", "columns"),
        (r"\begin{array}{cc|c} 1 & 3 & 5 \\ 2 & 4 & 6 \end{array}", "columns"),
        ("(1, 2), (3, 4) | (5, 6)", "rows"),
        ("[1 2; 3 4 | 5 6]", "rows"),
        ("[1 2; 3 4; | 5 6]", "rows"),
        ("[1 3 | 5; 2 4 | 6]^T", "rows"),
        (r"\begin{array}{cc} 1 & 2 \\ 3 & 4 \\ \hline 5 & 6 \end{array}", "rows"),
    ],
)
def test_class_bars_give_the_labels_and_the_layout(text, layout):
    problem = read(text, method="lda")
    assert problem.data == Matrix.of([[1, 2], [3, 4], [5, 6]])
    assert (problem.labels, problem.samples) == (("1", "1", "2"), layout)


@pytest.mark.parametrize(
    ("labels", "layout"), [("a, b", "rows"), ("A A B", "columns"), ([1.0, 1, 2], "columns")]
)
def test_labels_that_fit_one_side_settle_the_layout(labels, layout):
    assert read("[1 -2 3; 4 5 -6]", labels=labels).samples == layout


def test_typed_points_may_carry_their_labels():
    problem = read("(1, -2, 3, A), (4, 5, -6, B)", label_column=4)
    assert (problem.data, problem.labels) == (MATRIX, ("A", "B"))


def test_a_space_before_a_root_starts_an_entry():
    root = Rational(3).sqrt()
    assert read("[7 √3; 2√3 5]", method="eigen").data == Matrix.of([[7, root], [2 * root, 5]])


def test_decimals_are_noticed():
    assert read("(0.5, 1), (2, 3)").written_in_decimals
    assert not read("(1/2, 1.0), (2, 3)").written_in_decimals


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("[1 2 3; 4 5]", {}, "Row 2 has length 2, but row 1 has length 3"),
        ("(1, 2), (3, 4, 5)", {}, "Row 2 has length 3"),
        ("[1 2; 3 four]", {}, 'Row 2, column 2: "four" is not a number'),
        ("[1 2; NaN 4]", {}, "Row 2, column 1: The value is missing"),
        ("[1 2; 3 4", {}, "never closed"),
        ("[1 2;\n 3 4)", {}, "line 2, character 5"),
        ("[1,5 2,5; 3,5 4,5]", {}, "both commas and spaces"),
        ("[1,,2; 3,4,5]", {}, "character 4"),
        ("[1 2; 3 4] | [5 6; 7 8]", {}, "one matrix"),
        ("[1 2 | 3; 4 | 5 6]", {}, "bars of row 2"),
        ("[1 2 | 3; 4 5 | 6]", {"samples": "rows"}, "bars say --samples columns"),
        ("[1 2 | 3; 4 5 | 6]", {"labels": "a b b"}, "where the class bars are"),
        ("[1 2; 3 4]", {"labels": "a b"}, "which way"),
        ("[1 2 3; 4 5 6]", {"labels": "a b c d"}, "fits neither"),
        ("(1, 2), (3, 4)", {"labels": "a b c"}, "number of labels, 3"),
        ("(1, 2)", {}, "only one sample"),
        ("[]", {}, "no numbers"),
        ("", {}, "no numbers"),
        ("[1 2 3; 4 5 6]", {"method": "eigen"}, "2×3, but it must be square"),
        pytest.param("[" * 5000, {}, "nested", id="brackets"),
    ],
)
def test_refusals(text, options, reason):
    with pytest.raises(InputError, match=reason):
        read(text, **options)


def test_scrambled_text_is_read_or_refused():
    pieces = [*"[](){},;|&\n\t -+*/^%√'=#\"½²\0", "1", "2.5", "0", "x", "e", "\\\\", "^T", "1,5"]
    pieces += [r"\frac", r"\sqrt", r"\begin{array}", r"\end{array}", "{c|c}", r"\hline", "1 2"]
    rng = random.Random(1)
    accepted = 0
    for _ in range(3000):
        text = list(rng.choice(["[1 2; 3 4]", "(1,2),(3,4)", "x,y\n1,2\n3,4", "[[1,2],[3,4]]"]))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 2)] = [rng.choice(pieces)]
        with suppress(InputError):
            accepted += read("".join(text), samples="rows").data.shape[0] >= 2
    assert 0 < accepted < 3000
