"""Single pieces of work. After each line's # stand its findings' verdicts, mistakes and notes."""

import pytest
from checking.homework import check
from sklearn import datasets

import stepwise
from stepwise.checking.checker import Checker

FIVE = {"data": "[-1 -1 0 2 0; -2 0 0 1 1]", "samples": "columns", "components": 1}
FOUR = {"method": "pca", "data": "(4, 11), (8, 4), (13, 5), (7, 14)", "components": 1}
TEN = "(2.5,2.4),(.5,.7),(2.2,2.9),(1.9,2.2),(3.1,3),(2.3,2.7),(2,1.6),(1,1.1),(1.5,1.6),(1.1,.9)"
MIXED = "[-1 2 -1 0 0; -2 1 0 1 0]"
PROBLEMS = {
    "five": {"method": "pca", **FIVE},
    "classes": {"method": "lda", **FIVE, "labels": [1, 1, 1, 2, 2], "new": [[2, 2]]},
    "mixed": {"method": "lda", "data": MIXED, "samples": "columns", "labels": list("ABABA")},
    "halves": {"method": "lda", "data": "[-4 -1 2 | -2 -4 -3; 6 0 0 | 4 4 4]", "new": [[3, 0]]},
    "tilted": {"method": "pca", **FIVE, "data": "[3 8 5 7 2; 2 2 8 -1 4]"},
    "four": FOUR,
    "four n-1": {**FOUR, "divisor": "n-1"},
    "six": {**FOUR, "data": "(2, 1), (3, 5), (4, 3), (5, 6), (6, 7), (7, 8)"},
    "ten": {**FOUR, "data": TEN, "divisor": "n-1"},
    "square": {**FOUR, "data": "(1, 0), (-1, 0), (0, 1), (0, -1)"},
    "gram": {**FOUR, "data": "(1, 0, 0, 2), (0, 1, 0, 2), (2, 2, 3, 2)"},
    "thin": {
        **FOUR,
        "data": "(.7,8,-1,8), (-1.4,.2,3.3,5.9), (7.4,-8.5,1.5,-8.1)",
        "divisor": "n-1",
    },
    "scaled": {"method": "pca", "given": {"covariance": "[1 4; 4 100]"}, "standardize": True},
    "raw": {"method": "klt", "data": "(1, 2), (3, 0)", "matrix": "autocorrelation"},
    "parabola": {"method": "kpca", "data": "(-1, 1), (0, 0), (1, 1)", "kernel": "poly"},
    "repeated": {"method": "eigen", "data": "[2 1 1; 1 2 1; 1 1 2]"},
    "twice": {"method": "pca", "given": {"covariance": "[2 1 1; 1 2 1; 1 1 2]"}},
    "twice first": {"method": "pca", "given": {"covariance": "[3 -1 -1; -1 3 -1; -1 -1 3]"}},
    "labelled": {"method": "klt", "data": "(-5, -5), (-5, -4), (-4, -5) | (5, 5), (5, 4), (4, 5)"},
    "fisher": {
        "method": "lda",
        "data": "(4,1), (2,4), (2,3), (3,6), (4,4) | (9,10), (6,8), (9,5), (8,7), (10,8)",
        "new": "(5, 5)",
    },
    "plain": {"method": "eigen", "data": "[2.4 0; 0 1]"},
}

CASES = """
five: mean = (0, 0) # correct
    C = 1/5 [6 4; 4 6] # correct
    λ1 = 2 # correct
    λ2 = 0.4 # correct
    e1 = (1/√2)[1; 1] # correct
    e2 = (0.707, -0.707) # correct other-sign rounded
    y = (1/√2)[-3 -1 0 3 1] # correct
classes: m1 = (-2/3, -2/3) # correct
    m2 = (1, 1) # correct
    Sw = [8/3 2/3; 2/3 8/3] # correct
    Sw^-1 = [2/5 -1/10; -1/10 2/5] # correct
    Sb = [25/9 25/9; 25/9 25/9] # correct
    Sw^-1 Sb = [6/5 6/5; 6/5 6/5] # wrong reciprocal
    e1 = (1/√2)[1; 1] # correct
    e2 = (1/√2)[-1; -1] # wrong parallel sign-slip
    y = (1/√2)[-3 -1 0 3 1] # correct
four n-1: C = 1/3 [298 239; 239 358] # wrong not-centered
    λ1 = 189.63 # follows earlier-error rounded
four: mean = (8, 8.5) # correct
    C = [14 -11; -11 23] # wrong divisor
    p = λ^2 - 37λ + 201 # follows earlier-error
    λ1 = (37+√565)/2 # follows earlier-error
    e1 = (0.5574, -0.8303) # correct other-sign rounded
    y = [-4.3052 3.7361 5.6928 -5.1238] # correct other-sign rounded
parabola: K = [9 1 1; 1 1 1; 1 1 9] # correct
    eigenvalues = 10.22, 8, 0.78 # wrong not-centered
repeated: eigenvalues = 4, 1, 1 # correct
    e1 = (1/√3)(1, 1, 1) # correct
    e2 = (1/√6)(1, -2, 1) # correct other-basis
    e3 = (1/√2)(1, 0, -1) # correct other-basis
six: C = [2.92 3.67; 3.67 5.67] # correct rounded
    p = λ^2 - 8.59λ + 3.09 # follows earlier-rounding
    λ1 = 8.21 # correct rounded
    λ2 = 0.38 # correct rounded
    v1 = (0.69, 1) # correct other-length rounded
    y = [-5.725 -1.035 -2.345 1.345 3.035 4.725] # wrong not-normalized
ten: mean = (1.81, 1.91) # correct
    C = [.616555556 .615444444; .615444444 .716555556] # correct rounded
    eigenvalues = 1.28402771, .0490833989 # correct rounded
    e1 = (-.677873399, -.735178656) # correct other-sign rounded
    y = [-.828 1.778 -.992 -.274 -1.676 -.913 .099 1.145 .438 1.224] # correct other-sign rounded
thin: p = λ^3 - 170.5200λ^2 + 2167.8986λ # follows earlier-rounding
five: v1 = (7, 7) # correct other-length
five: p = 25λ^2 - 60λ + 20 # correct other-scale
five: e1 = (0.709, 0.709) # follows earlier-rounding
five: e1 = (0.72, 0.72) # wrong not-normalized
five: e1 = (1/2√2, 1) # wrong
five: C = (1, 2, 3) # wrong wrong-shape
five: C = [1.3333 0.6667; 0.6667 1.3333] # wrong
    eigenvalues = 2, 2/3 # follows earlier-error earlier-rounding
five: v1 ≈ (1, 0) # wrong
five: v1 = (0.2, 0.1) # wrong
five: v1 = (0.4, 0.4) # correct other-length
five: e1 ≈ (1, 1) # correct rounded vague
five: e1 ≈ (0, 0) # wrong
four: v1 = (0.0, 0.1) # wrong
four: e1 = (-0.5, 0.8) # correct rounded
five: C = [6/5 -4/5; -4/5 6/5] # wrong sign-slip
five: λ2 = 4 # wrong decimal-point
five: λ2 = 401/1000 # wrong
five: eigenvalues = 2/5, 2 # wrong unsorted swapped-entries
five: y = (1/√2)[3 1 0 -3 -1] # correct other-sign
five: e1 = (1/√2)[1; 1] # correct
    y = (1/√2)[3 1 0 -3 -1] # wrong sign-slip
five: e1 = (-1/√2)[1; 1] # correct other-sign
    y = (1/√2)[-3 -1 0 3 1] # correct
five: λ1 = 2.3 # wrong
    v1 = (8, 11) # follows earlier-error other-route
five: λ1 = 2.30 # wrong
    v1 = (0.80, 1.10) # follows earlier-error other-length other-route
five: C = [1 2; -2 1] # wrong
    λ1 = 3 # unchecked undefined
plain: λ1 = 2 # wrong
plain: λ1 ≈ 2 # correct rounded
plain: eigenvalues = 1, 2.4 # correct other-order
four: mean = (8.5, 8) # wrong swapped-entries
four n-1: λ1 = 30.41 # wrong
four n-1: e1 = (0.5574, 0.8303) # wrong sign-slip
four n-1: e1 = (0.5577, -0.8303) # wrong
four n-1: e1 = (0.56, -0.83) # correct other-sign rounded
    y = [-4.315 3.735 5.705 -5.125] # follows earlier-rounding
four n-1: e1 = (0.56, -0.83) # correct other-sign rounded
    y = [4.315 -3.735 -5.705 5.125] # wrong sign-slip
four n-1: C = [14 11; 11 23] # wrong sign-slip
    λ1 = 30.38 # correct rounded
repeated: e2 = (1/√2)(1, -1, 0) # correct other-sign
    e3 = (1/√2)(1, 0, -1) # wrong not-orthogonal
square: Xhat = [0.5 0.5; -0.5 -0.5; 0.5 0.5; -0.5 -0.5] # unchecked open-basis
gram: v1 = (1, 1, -2) # wrong gram-not-lifted wrong-shape
gram: G = 1/3 [2 1 -3; 1 2 -3; -3 -3 6] # correct other-scale
scaled: deviations = 1, 100 # wrong no-square-root decimal-point
scaled: R = [1 4; 4 100] # wrong not-standardized
raw: R = [1 -1; -1 1] # wrong centered
four: Xhat = [-2.400 3.574; 2.082 -3.102; 3.173 -4.726; -2.856 4.254] # wrong mean-not-restored
classes: Sw^-1 = [8/3 2/3; 2/3 8/3] # wrong not-inverted
classes: Sw^-1 = [8/3 -2/3; -2/3 8/3] # wrong no-determinant
classes: Sb = [10/3 10/3; 10/3 10/3] # wrong convention
classes: w = (1, 1) # correct other-sign other-length
    w0 = 1/3 # correct other-scale
classes: w0 = √2/6 # correct other-route
classes: new_class = 2 # correct
classes: new_class = 1 # wrong
tilted: eigenvalues = 4, 10 # wrong unsorted swapped-entries
    P = [0.8944 0.4472; -0.4472 0.8944] # follows earlier-error rounded
    y = [0 -2.2360 4.4720 -4.4720 2.2360] # follows earlier-error earlier-rounding
tilted: eigenvalues = 4, 10 # wrong unsorted swapped-entries
    P = [0.9 0.4; -0.4 0.9] # follows earlier-error rounded
    y = [-0.1 -2.1 4.5 -4.4 2.1] # follows earlier-error earlier-rounding
tilted: eigenvalues = 4, 10 # wrong unsorted swapped-entries
    P = [0.8944 0.4472; -0.4472 0.8944] # follows earlier-error rounded
    y = [0 -2.2360 4.4750 -4.4720 2.2360] # wrong
halves: y1 = [5.6921 0.9487 -1.8974] # correct rounded
    Y2 = [3.1623 5.0596 4.1110] # correct rounded
halves: y1 = [-5.69 -0.95 1.90] # correct other-sign rounded
    y2 = [3.16 5.06 4.11] # wrong sign-slip
halves: y1 = [3.16 5.06 4.11] # wrong
halves: y = [5.69 0.95 -1.90; 3.16 5.06 4.11] # correct rounded
halves: y = [5.69 3.16; 0.95 5.06; -1.90 4.11] # correct rounded
halves: y = [3.16 5.06 4.11; 5.69 0.95 -1.90] # wrong
mixed: y = (1/√2)[-3 -1 0; 3 1] # correct
mixed: y = (1/√2)[-3 -1 0 | 3 1] # correct
mixed: y_B = (1/√2)[3 1] # correct
    scores of class A = (1/√2)[-3 0 -1] # wrong swapped-entries
mixed: y0 = (1/√2)[-3 -1 0] #
    y1 = (1/√2)[3 1] # correct
mixed: y2 = (1/√2)[3 1 2] # wrong wrong-shape
halves: y = 1/39 [-18 -3 6 -10 -16 -13] # correct along-direction
    y' = 3/13 # correct along-direction
halves: y = [-0.50 -0.08 0.16 -0.28 -0.44 -0.36] # follows along-direction earlier-rounding
halves: w = (3, -1) # correct other-length
    y1 = [-18 -3 6] # correct along-direction
    y2 = [-10 -16 -13] # correct along-direction
    w = (0.949, -0.316) # correct other-length rounded
halves: w = (-3, 1) # correct other-sign other-length
    y = [18 3 -6 10 16 13] # correct along-direction
halves: w = (3, -1) # correct other-length
    y = [18 3 -6 10 16 13] # wrong sign-slip along-direction
halves: w = (3, -1) # correct other-length
    y = [-18 -3 6 -10 -16 -14] # wrong along-direction
halves: w = (3, -1) # correct other-length
    y = [-36 -6 12 -20 -32 -26] # wrong
halves: w = (3, 1) # wrong sign-slip
    y = [-6 -3 6 -2 -8 -5] # follows along-direction earlier-error
halves: w = (0.077, -0.026) # correct rounded
    y = [-0.464 -0.077 0.154 -0.258 -0.412 -0.335] # follows along-direction earlier-rounding
halves: y = [-18 -3 6 -10 -16 -13] # wrong not-normalized
labelled: y1 = (-10/√2, -9/√2, -9/√2) # correct
    y2 = (10/√2, 9/√2, 8/√2) # wrong
fisher: w = (-0.4405, -0.1882) # correct rounded
    y = w^T x = -3.143 # correct along-direction rounded
    x ∈ ω1 # correct
fisher: y = -3.9 # wrong
fisher: 所以x属于第二类。 # wrong
fisher: 若y>y0则x∈ω1 #
fisher: w = (0.9, 0.5) # unchecked sensitive
fisher: w = (0.9, 0.4) # correct other-sign other-length rounded
fisher: w = (0.87, 0.49) # wrong
fisher: Sw = [13.2 -2.2; -2.2 26.4] # correct
    w = (-5.4, -4) # wrong no-inverse
four n-1: u1 = (-11, 16.3849) # correct other-length rounded
    e1 = (-0.5574, 0.8303) # correct rounded
five: u1 = (0.5, 0.5) # wrong not-normalized
five: u1 = (0.5, 0.5) # correct other-length
    e1 = (1, 1)/√2 # correct
five: e1 = (1, 1) # wrong not-normalized
five: Unit eigenvector: u1 = (1, 1) # wrong not-normalized
five: η1 = (1, 1)/√2 # correct
five: α1 = (2, 2) # correct other-length
five: λmax = 2 # correct
    cov(x, y) = 4/5 # correct
square: C = 0.5I # correct
square: C = 2/3 I # wrong divisor
four n-1: S = [42 -33; -33 69] # wrong divisor
four n-1: S = [42 -33; -33 69] #
    C = S/3 = [14 -11; -11 23] # correct
four n-1: λ1 = (37 + √500)/2 = 30.38 # correct rounded; wrong
four n-1: λ1 = (37 + 23.8)/2 = 30.38 # correct rounded
four n-1: λ1 = (37 + √565)/2 = 30.9 # wrong
four n-1: C = [14 11; 11 23] = [14 -11; -11 23] # correct; wrong
four n-1: p = (14 - λ)(23 - λ) + 121 = λ² - 37λ + 201 # correct; wrong
four n-1: η1 = 30.38/37 × 100 = 82.1% # correct rounded
five: e1 = (1, 1) = (0.707, 0.707) # correct rounded
"""


def cases():
    found = []
    for line in CASES.strip().splitlines():
        if not line.startswith(" "):
            name, line = line.split(": ", 1)
            found.append((name, []))
        found[-1][1].append(line.strip())
    return found


@pytest.mark.parametrize("name, lines", cases())
def test_case(name, lines):
    checker = Checker(stepwise.solve(PROBLEMS[name]).problem)
    texts, remarks = zip(*(line.split(" #") for line in lines), strict=True)
    expected = [each.strip() for remark in remarks for each in remark.split(";") if each]
    findings = check(checker, "\n".join(texts))
    assert [" ".join([f.verdict, *f.mistakes, *f.notes]) for f in findings] == expected


@pytest.mark.parametrize(
    "name, text, verdicts",
    [
        ("twice", "λ = 4 and 1 (twice)", "correct correct correct"),
        ("twice", "λ = 4, 1 二重根", "correct correct correct"),
        ("twice", "λ1 = 4\nλ3 = 1 with multiplicity 2", "correct correct correct"),
        ("twice", "λ1 = 4 (单根), λ2 = λ3 = 1 (二重)", "correct correct correct"),
        ("twice", "λ2 = 1, a double root", "correct correct"),
        ("twice", "λ = 4(二重), 1", "correct correct wrong"),
        ("twice", "λ1 = 4 (double root)\nλ3 = 1", "correct wrong correct"),
        ("twice", "λ2 = 1 (三重)", "wrong correct correct"),
        ("twice", "λ = 4, 1 (simple)", "correct"),
        ("twice", "λ2 = 12重", "wrong"),
        ("twice first", "λ1 = 4 (twice), λ2 = 1", "correct correct correct"),
        ("twice first", "λ1 = 4 (twice), λ2 = 4, λ3 = 1", "correct correct correct correct"),
        ("twice first", "λ = 4, 1 (repeated)", "correct wrong correct"),
        ("five", "λ2 = 0.4 对应的特征向量为 (1, -1)T", "correct correct"),
    ],
)
def test_what_is_said_of_an_eigenvalue(name, text, verdicts):
    findings = stepwise.check(PROBLEMS[name], f"{text}\n").findings
    assert " ".join(finding.verdict for finding in findings) == verdicts


@pytest.mark.parametrize("name", ["iris", "wine"])
@pytest.mark.parametrize("method", ["pca", "lda"])
def test_real_data(name, method):
    data, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
    solution = stepwise.solve({"method": method, "data": data, "labels": labels})
    largest, second = solution.to_numpy("eigenvalues")[:2]
    findings = check(Checker(solution.problem), f"λ1 = {largest * 1.13:.3f}\nλ2 = {second:.3f}")
    assert [(f.verdict, f.mistakes) for f in findings] == [("wrong", []), ("correct", [])]
