import math

import numpy as np
import pytest
from findings import claims_in, findings_in, unread_in, values_in
from hypothesis import given, settings
from hypothesis import strategies as st

import stepwise
from stepwise.checking.checker import Checker
from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.registry import RESULTS
from stepwise.numbers import UNBOUNDED

POINTS = "(-1, -2), (-1, 0), (0, 0), (2, 1), (0, 1)"
PCA = stepwise.pca(POINTS)
LDA = stepwise.lda(POINTS, "1,1,1,2,2", new="(1, 1), (0, 0)")
KLT = stepwise.klt(POINTS, labels="1,1,1,2,2", rank="separability")
KPCA = stepwise.kpca(POINTS, kernel="poly")
GRAM = stepwise.pca("(1, 0, 2, 1), (0, 1, 1, 3), (2, 2, 0, 0)")
SCALED = stepwise.pca(POINTS, standardize=True, route="svd")


def read(text, solution=PCA):
    return findings_in(text, solution)


def claims(text, solution=PCA):
    found = read(text, solution)
    assert [str(each.reason) for each in unread_in(found)] == []
    return claims_in(found)


def summary(text, solution=PCA):
    found = read(text, solution)
    assert [str(each.reason) for each in unread_in(found)] == []
    return values_in(found)


def reason(text, solution=PCA):
    (finding,) = read(text, solution)
    assert finding.verdict == "unreadable"
    return str(finding.reason)


def stray_value(key, solution, is_item):
    """A value of the step's shape that is none of the solution's, so only its name can place it."""
    shape, value = RESULTS[key].shape, solution[key]
    if shape == "labels":
        return "1"
    if shape == "polynomial":
        return f"λ^{len(value) - 1} - 71λ + 93"
    value = value[0] if is_item else value
    size = np.shape(value.tolist() if hasattr(value, "tolist") else value)
    return str((np.arange(math.prod(size)) ** 2 * 13 + 71).reshape(size).tolist())


NAMES = [
    (PCA, "mean", None, r"mean|Mean|mu|μ|µ|x̄|\bar{x}|\overline{x}|$\boldsymbol{\mu}$|𝝁|均值"),
    (PCA, "centered", None, r"Xc|X_c|X - μ|centred data|中心化數據"),
    (PCA, "covariance", None, r"C|S|Σ|c|\Sigma|\mathbf{C}|𝐂|Ｃ|Cov(X)|covariance matrix C"),
    (PCA, "covariance", None, "协方差矩阵|共變異數矩陣|Covariance (C)|**C**|The covariance"),
    (PCA, "eigenvalues", 0, r"λ1|λ₁|\lambda_1|\lambda_{1}|lambda1|lambda_1|𝜆₁|eigenvalue 1"),
    (PCA, "eigenvalues", 1, "second eigenvalue|2nd eigenvalue|第二特征值|特徵值2|eigenvalue λ2"),
    (PCA, "eigenvectors", 0, r"e1|u1|w_1|\hat{v}_1|ê₁|\vec{e}_1|unit eigenvector v1|e₁ᵀ"),
    (PCA, "eigenvectors", None, "P|U|eigenvectors"),
    (PCA, "raw_eigenvectors", 1, r"v2|\mathbf v_2|eigenvector 2|特征向量2"),
    (PCA, "characteristic_polynomial", None, "p|p(λ)|det(C-λI)|f(x)"),
    (PCA, "reconstruction", None, r"Xhat|\hat{X}|X̂"),
    (PCA, "mean_squared_error", None, r"mse|\mathrm{MSE}"),
    (LDA, "class_means", 0, "m1|μ1|u1|x̄₁|M1|mean 1|mean of class 1|class 1 mean|第一类均值"),
    (LDA, "class_scatter", 1, "S2|S_2|Sw2|scatter of class 2"),
    (LDA, "within_scatter", None, "Sw|S_W|sw|within-class scatter|類內散佈矩陣"),
    (LDA, "within_inverse", None, "Sw^-1|S_{w}^{-1}|Sw⁻¹|inv(Sw)|S^{-1}_W|(Sw)^(-1)"),
    (LDA, "fisher_matrix", None, "Sw^-1 Sb|Sw⁻¹Sb|S_W^{-1}S_B|inv(Sw)*Sb|Sw⁻¹·Sb"),
    (LDA, "direction", None, "w|w*|w^*|w1"),
    (LDA, "threshold", None, "w0|w_0|w₀"),
    (LDA, "criterion", None, "J|J(w)|J(w*)"),
    (LDA, "new_projection", 0, "y'1|y₁′|y'_1"),
    (KLT, "separability", 0, "J1|J(u1)"),
    (KLT, "covariance", None, "S"),
    (KPCA, "centered_kernel", None, r"Kc|\tilde{K}"),
    (KPCA, "coefficients", 0, r"α1|\alpha_1"),
    (SCALED, "correlation", None, "R"),
]


@pytest.mark.parametrize(("solution", "key", "index", "names"), NAMES)
def test_names(solution, key, index, names):
    for name in names.split("|"):
        found = claims(f"{name} = {stray_value(key, solution, index is not None)}", solution)
        assert (key, index) in [(each.key, each.number) for each in found], name


@pytest.mark.parametrize("solution", [PCA, LDA, KLT, KPCA, GRAM, SCALED])
def test_every_quantity_is_read_by_its_name_and_by_its_printed_symbol(solution):
    for key in Checker(solution.problem).keys:
        shape, symbol = RESULTS[key].shape, RESULTS[key].symbol
        for name in (key, symbol):
            is_item = shape in ("vectors", "matrices")
            name += "_1" * is_item
            if "@" not in name:
                found = claims(f"{name} = {stray_value(key, solution, is_item)}", solution)
                assert key in [each.key for each in found], name


@pytest.mark.parametrize(
    ("line", "solution", "expected"),
    [
        ("Sw = [1 2; 3 4]", PCA, "has no"),
        ("covarience = 1", PCA, 'nearest name is "covariance"'),
        ("m3 = (1, 2)", LDA, "no class 3"),
        ("λ1 = 1,500", PCA, "could not be read"),
        ("C = [1 2; 3]", PCA, "could not be read"),
        ("covariance matrix = [1 2; 3", PCA, "could not be read"),
        ("λ2 = 2/(5", PCA, "could not be read"),
        ("λ1 = 1e400", PCA, "could not be read"),
        ("new_class = 3", LDA, "1, 2"),
    ],
)
def test_unreadable_lines_say_why(line, solution, expected):
    assert expected in reason(line, solution)


@pytest.mark.parametrize(
    ("line", "solution"),
    [
        ("S = [1 2; 3 4]", LDA),
        ("u1 = (1, 2, 3)", GRAM),
        ("m = (1, 2)", LDA),
        ("e1 = (0,6; 0,8)", PCA),
        ("mean = 0,05", PCA),
        ("C = 1/5 (scatter matrix)", PCA),
    ],
)
def test_a_value_that_cannot_be_placed_is_left_for_review(line, solution):
    (finding,) = read(line, solution)
    assert finding.verdict in ("unreadable", "unchecked")


@pytest.mark.parametrize(
    ("line", "solution"),
    [
        ("d = 1", KPCA),
        ("C = []", PCA),
        ("det(C - λI) = 0", PCA),
        ("p = λ^99", PCA),
        ("I ran out of time", PCA),
    ],
)
def test_a_line_that_states_no_result_is_not_judged(line, solution):
    assert {each.verdict for each in read(line, solution)} <= {"unreadable", "unchecked"}


@pytest.mark.parametrize(
    "line",
    [
        "e1 = (1, 1) divided by √2",
        "e1 = (1, 1) 除以√2",
        "C = [6 4; 4 6] (times 1/5)",
        "λ2 = 2.4 - largest eigenvalue",
    ],
)
def test_a_value_that_words_complete_is_not_called_wrong(line):
    verdicts = {each.verdict for each in read(line)}
    assert verdicts
    assert "wrong" not in verdicts


@pytest.mark.parametrize(
    ("line", "solution"),
    [
        ("PC1 = (1, 2)", PCA),
        ("u1 = (1, 2)", KLT),
        ("class_means = (1, 2)", LDA),
        ("λ1 = 1/2√2", PCA),
        ("λ1 = 2 ± 1", PCA),
        ("λ = 3 ± 1, 0", PCA),
        ("eigenvalues = 0,5", PCA),
        ("mean = ±(5, -1)", PCA),
        ("e1 = (1, 2) normalized", PCA),
        ("y1 = [1 2]", stepwise.lda("(0, 1), (1, 0), (3, 3), (5, 4)", "2,2,1,1")),
    ],
)
def test_a_line_that_is_false_in_every_reading_is_not_passed(line, solution):
    assert {each.verdict for each in read(line, solution)} - {"correct", "follows"}


@pytest.mark.parametrize(
    ("line", "solution", "rows"),
    [
        ("λ1 = 1,5", PCA, [[1.5]]),
        ("λ1 = 1,234.5", PCA, [[1234.5]]),
        ("η1 = 83,3%", PCA, [[0.833]]),
        ("C12 = -0,8", PCA, [[-0.8]]),
        ("e1 = (0,707, 0,707)", PCA, [[0.707, 0.707]]),
        ("mean = 0,5", stepwise.pca([[0], [1]], samples="rows"), [[0.5]]),
        ("m1 = 3,5", LDA, [[3, 5]]),
    ],
)
def test_a_comma_is_part_of_a_number_where_no_list_fits(line, solution, rows):
    assert [each[2] for each in summary(line, solution)] == [rows]


def without_orientation(value):
    """A vector is the same as a row and as a column."""
    key, number, rows = value
    return key, number, np.squeeze(rows).tolist()


BOTH = [("eigenvalues", 0, [[2]]), ("eigenvalues", 1, [[0.4]])]


@pytest.mark.parametrize(
    "text",
    [
        "λ1 = 2, λ2 = 0.4.",
        "λ1=2;λ2=2/5",
        "λ₁ = 2    λ₂ = 2/5",
        "λ1 = 2 λ2 = 0.4",
        "λ1 = 2 > λ2 = 0.4",
        "So λ1 = 2 and λ2 = 0.4",
        "λ1, λ2 = 2, 0.4",
        "(λ1, λ2) = (2, 0.4)",
        "λ1,2 = (6 ± 4)/5",
        "λ1, λ2 = (6 ± 4)/5",
        "λ1 = 2,0, λ2 = 0,4",
        r"$$\lambda_{1,2} = \frac{6 \pm 4}{5}$$",
        "Eigenvalues: λ1 = 2, λ2 = 0.4",
        "Step 3: λ1 = 2 # larger\n- λ2: 0.4",
        "1. λ1 = 2\n(b) λ2 = 12/5 - λ1 = 2/5",
        "λ1＝２，λ2＝0.4。",
        "解：特征值为λ1=2，λ2=0.4。",
        "λ1 is 2 and λ2 is 0.4",
        "λ1 = 2 (largest), λ2 = 0.4 (17% of the variance)",
        "λ0 = 2\nλ1 = 0.4",
        "Name: A. B\nID: 7\nproblem = problems/007.toml\nC =\nλ1 = 2\ne1 = ___\nλ2 = 0.4",
        "\\begin{align*}\n\\lambda_1 &= 2 \\\\\n\\lambda_2 &= 0.4\n\\end{align*}",
        r"\[ \lambda_1 = 2, \quad \lambda_2 = 0.4 \]",
    ],
)
def test_ways_to_state_two_values(text):
    assert [each for each in summary(text) if each[0] != "variance_ratio"] == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "C = 1/n XcXcᵀ = 1/5[6 4; 4 6] = [6/5 4/5; 4/5 6/5]",
        "C = [1.2 0.8\n     0.8 1.2]",
        "C = [1.2 0.8]\n    [0.8 1.2]",
        "C =\n\n    1.2000    0.8000\n    0.8000    1.2000\n",
        "C = 1/n Xc Xc^T\n  = 1/5 [6 4\n  4 6] = [6/5 4/5;\n 4/5 6/5]",
        "C = \\frac15 \\begin{bmatrix}\n6 & 4 \\\\\n4 & 6\n\\end{bmatrix}",
        "Covariance matrix:\n[[1.2, 0.8],\n [0.8, 1.2]]",
        "C = [1.2,0.8;0.8,1.2];",
        "协方差矩阵为：\n[1.2 0.8\n0.8 1.2]（对称）",
        "C = 1/5 [6 4; 4 6] (n = 5)",
    ],
)
def test_ways_to_state_a_matrix(text):
    assert summary(text) == [("covariance", None, [[1.2, 0.8], [0.8, 1.2]])]
    (claim,) = claims(text)
    assert claim.text.startswith(text.split("\n")[claim.line - 1].strip())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("λ1 = λ2 = 1", [("eigenvalues", 0, [[1]]), ("eigenvalues", 1, [[1]])]),
        ("λ = 2 or λ = 0.4", BOTH),
        ("Λ = [2 0; 0 0.4]", [("eigenvalues", None, [[2, 0.4]])]),
        ("D = diag(2, 0.4)", [("eigenvalues", None, [[2, 0.4]])]),
        ("eigenvalues = 3,1", [("eigenvalues", None, [[3, 1]])]),
        ("λ = 3 ± 1", [("eigenvalues", None, [[4, 2]])]),
        ("C = diag(2, 3)", [("covariance", None, [[2, 0], [0, 3]])]),
        ("e1 = ±(0.6, 0.8)", [("eigenvectors", 0, [[0.6], [0.8]])]),
        ("P = ±(-3,4)/5, ±(4,3)/5", [("eigenvectors", None, [[-0.6, 0.8], [0.8, 0.6]])]),
        (
            "v1, v2 = ±(1, 2), ±(2, -1)",
            [("raw_eigenvectors", 0, [[1], [2]]), ("raw_eigenvectors", 1, [[2], [-1]])],
        ),
        ("λ = 2 (largest), 0.4 (smallest)", [("eigenvalues", None, [[2, 0.4]])]),
        ("λ² - 3λ = 0 (expanded)", [("characteristic_polynomial", None, [[1, -3, 0]])]),
        ("P = e1ᵀ = [0.707 0.707]", [("eigenvectors", 0, [[0.707], [0.707]])]),
        ("Xcᵀ = [1 2 3; 4 5 6]", [("centered", None, [[1, 4], [2, 5], [3, 6]])]),
        ("v = [1; 1], [1; -1]", [("raw_eigenvectors", None, [[1, 1], [1, -1]])]),
        ("For λ1 = 2: v1 = (1,1)", [BOTH[0], ("raw_eigenvectors", 0, [[1, 1]])]),
        ("λ1 = 2 ⇒ v1 = (1,1)", [BOTH[0], ("raw_eigenvectors", 0, [[1, 1]])]),
        ("λ1 = 2 v1 = (1,1)", [BOTH[0], ("raw_eigenvectors", 0, [[1, 1]])]),
        ("λ2 = 0.4 < λ1 = 2", BOTH),
        ("λ1 = 2 = trace", BOTH[:1]),
        ("λ1 = 2 is 83%", [BOTH[0], ("variance_ratio", 0, [[0.83]])]),
        ("e1 = 1/5 v1 = (0.6, 0.8)", [("eigenvectors", 0, [[0.6, 0.8]])]),
        ("C = 1/5 S = [1 2]", [("covariance", None, [[1, 2]])]),
        ("λ1 = √2 ≈ 1.41", [("eigenvalues", 0, [[1.41]])]),
        ("e1 = (3, 4) = (0.6, 0.8)", [("eigenvectors", 0, [[0.6, 0.8]])]),
    ],
)
def test_values(text, expected):
    assert list(map(without_orientation, summary(text))) == list(map(without_orientation, expected))


@pytest.mark.parametrize(
    "text",
    [
        "mean = 0,5",
        "解：均值为(0,5)",
        "答: 样本均值是 (0, 5)。",
        "Solution: the mean is (0, 5).",
        "mean = (0,5) (average of the columns)",
        "mean = (0, 5), the average of the columns",
        "mean = [0 5]^T <- by symmetry",
        r"mean = (0, 5) \text{(average)}",
        "mean = 0, 5 as expected",
        "均值 = (0, 5)（各列的平均）",
        "均值 = (0, 5)，即各列的平均",
    ],
)
def test_ways_to_state_a_vector(text):
    assert summary(text) in ([("mean", None, [[0, 5]])], [("mean", None, [[0], [5]])])


def test_a_list_of_matrices_is_a_claim_for_each():
    assert summary("class_scatter = [1 2; 3 4], [5 6; 7 8]", LDA) == [
        ("class_scatter", 0, [[1, 2], [3, 4]]),
        ("class_scatter", 1, [[5, 6], [7, 8]]),
    ]


def test_entries():
    text = "C12 = 1\nC_{2,1} = 1\nc(2,2) = 1\nσ11 = 1\nμ2 = 1"
    assert [(each.key, *each.positions) for each in claims(text)] == [
        *(("covariance", at) for at in (1, 2, 3, 0)),
        ("mean", 1),
    ]


@pytest.mark.parametrize(
    ("text", "coefficients"),
    [
        ("p = λ^2 - 37λ + 201", [1, -37, 201]),
        ("|λI - C| = 5λ² − 12λ + 4 = 0", [5, -12, 4]),
        ("p(λ) = (λ - 2)(λ - 2/5)", [1, -2.4, 0.8]),
        ("p(x) = -x(x - 1)**2", [-1, 2, -1, 0]),
        (r"p = \lambda^{2} - \frac{12}{5}\lambda", [1, -2.4, 0]),
        ("p = (6/5 - λ)² - (4/5)²", [1, -2.4, 0.8]),
        ("λ² - 12/5λ + 4/5 = 0", [1, -2.4, 0.8]),
        ("p = λ^2 - 3 λ = 0", [1, -3, 0]),
        ("p = [1 -3 2]", [1, -3, 2]),
    ],
)
def test_polynomials(text, coefficients):
    assert summary(text) == [("characteristic_polynomial", None, [coefficients])]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("λ = 3, 2/5", [("integer", 1), ("exact", 0)]),
        ("η = 82%, 0.40", [("integer", 0.01), ("decimal", 0.01)]),
        ("λ1 ≈ 30", [("decimal", 1)]),
        (r"λ1 \approx 30", [("decimal", 1)]),
        ("λ1 ~= 30", [("decimal", 1)]),
        ("λ1 = 1/1.41", [("computed", 0.01 / 1.41**2)]),
        ("λ1 = √2.00", [("computed", math.sqrt(2) - math.sqrt(1.99))]),
        ("λ1 = 1.50^2 - 0.1", [("computed", 0.13)]),
        ("e1 = 0.707[1 -2]", [("computed", 0.001), ("computed", 0.002)]),
        ("e1 = 1/3[1.25 2]", [("computed", 0.01 / 3), ("exact", 0)]),
        ("p = λ² - 8.59λ + 3", [("exact", 0), ("computed", 0.01), ("integer", 1)]),
        ("p = (λ - 2)(λ - 0.4)", [("exact", 0), ("computed", 0.1), ("computed", 0.2)]),
    ],
)
def test_how_much_a_number_claims(text, forms):
    (claim,) = claims(text)
    assert [x[1:] for x in claim.entries] == [
        (form, pytest.approx(unit, rel=0.01)) for form, unit in forms
    ]


def test_infinity():
    singular = stepwise.lda("(0, 0), (1, 0) | (0, 1), (1, 1)")
    found = claims("λ1 = ∞\nλ1 = \\infty\nλ = oo, 0\nJ = inf", singular)
    assert [each.rows[0][0].value is UNBOUNDED for each in found] == [True, True, True, False, True]


def test_classes_of_new_points():
    found = claims("new_class = 2, tie\nclass: [Class 1, ω2]", LDA)
    assert [each.labels for each in found] == [("2", None), ("1", "2")]


@pytest.mark.parametrize(
    ("labels", "names", "indices"),
    [
        ("AAABB", "m_A m_B S_A Sb", [0, 1, 0, None]),
        ("AAABB", "m0 m1 S1", [0, 1, 1]),
        ("AAABB", "S_B", [None]),
        ("00011", "m0 m1", [0, 1]),
        ("00011", "m1 m2", [0, 1]),
        ("00011", "m1", []),
        ("11100", "m0 m1", [1, 0]),
        ("22211", "m1 m2", []),
        ("22211", "mean_of_class_1 first_class_mean", [1, 0]),
        ("77733", "m3 S7", [1, 0]),
    ],
)
def test_which_class_is_meant(labels, names, indices):
    text = "\n".join(
        f"{name} = {'[7 9; 9 8]' if 'S' in name else '[7 9]'}" for name in names.split()
    )
    found = read(text, stepwise.lda(POINTS, list(labels)))
    assert [each.number for each in claims_in(found)] == indices
    assert len(found) == len(names.split())
    assert all("ambiguous" in str(each.reason) for each in unread_in(found))


def test_a_bad_line_spares_the_others():
    found = read("C = [1 2; 3 4\nsome words\n\nλ1 = 2, λ2 = 2/(5\nmean = (0, 0))\nv1 = (1, 1)")
    assert [each.line for each in found if each.verdict == "correct"] == [4, 5, 6]
    assert (1, "covariance") in [(each.line, each.key) for each in unread_in(found)]
    assert "wrong" not in [each.verdict for each in found]


def test_an_unnumbered_eigenvalue_is_not_taken_for_the_first_twice():
    assert summary("λ = 2\nλ = 0.4") == BOTH


def test_a_work_past_the_limit_is_refused():
    with pytest.raises(InputError, match="at most"):
        read("λ1 = 2\n" * (limits.WORK_LINES + 1))


HEADS = "λ1|λ|λ1,2|λ1, λ2|C|C12|p|e1|P|m1|m0|S1|class_scatter|w2|c|y|Xcᵀ|x|Name|"
PIECES = [
    *"=≈:,;.()[]{}|+-*/^√±∓%²ᵀ'λx∞0129 \n#$&\\",
    *("0.5", "1e400", "1e-400", "oo", "diag", "λ2", " and ", "class"),
    *(r"\frac", r"\pm", r"\begin{bmatrix}", r"\end{bmatrix}", r"\\"),
    *("[1 2; 3 4]", "(1, 2)", "[]", " = 0"),
]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(
    st.sampled_from(HEADS.split("|")),
    st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join),
    st.sampled_from([PCA, LDA]),
)
def test_no_text_raises_or_harms_the_next_line(name, value, solution):
    found = read(f"{name} = {value}\n\ne2 = (3, 4)", solution)
    assert "e2 = (3, 4)" in [each.text for each in found]
    assert all(str(each.reason) for each in unread_in(found))
    assert all(len(set(map(len, each.rows))) == 1 or each.labels for each in claims_in(found))


def test_the_class_scatters_of_one_feature():
    solution = stepwise.lda([[0], [1], [4], [7]], "1,1,2,2", samples="rows")
    assert summary("class_scatter = [[[1/2]], [[9/2]]]", solution) == [
        ("class_scatter", 0, [[0.5]]),
        ("class_scatter", 1, [[4.5]]),
    ]
