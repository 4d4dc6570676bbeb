"""Laws of marking, which hold for every method on the work of a simulated student."""

from random import Random

import numpy as np
import pytest
from checking.handwriting import NUMBERED, Hand
from checking.homework import KINDS, check, homework
from checking.student import Student

PROBLEMS = range(5)  # the seeds of each kind of problem
FINE = ("correct", "follows")
ANY_LENGTH = ("raw_eigenvectors", "direction")
DIVIDED = ("eigenvectors", "left_vectors", "right_vectors", "projection", "new_projection")
DIVIDED += ("threshold", "posterior")
TURNABLE = NUMBERED.keys() - {"class_means", "class_scatter", "class_covariance"}
MISTAKES = [
    ("not-centered", "centered", "pca pca-cubic pca-standardized pca-gram klt"),
    ("not-centered", "projection", "pca pca-standardized pca-gram"),
    ("not-centered", "class_scatter", "lda lda-classes klt-within"),
    ("not-centered", "centered_kernel", "kpca-poly kpca-rbf"),
    ("centered", "autocorrelation", "klt-autocorrelation"),
    ("divisor", "covariance", "pca pca-raw pca-cubic pca-gram pca-repeated klt"),
    ("divisor", "autocorrelation", "klt-autocorrelation"),
    ("divisor", "deviations", "pca-standardized"),
    ("divisor", "within_scatter", "lda lda-classes lda-given lda-ridge"),
    ("no-square-root", "deviations", "pca-standardized pca-given-standardized"),
    ("not-inverted", "within_inverse", "lda lda-classes lda-given lda-ridge"),
    ("no-determinant", "within_inverse", "lda lda-classes lda-given"),
    ("transposed", "fisher_matrix", "lda lda-classes"),
    ("unsorted", "eigenvalues", "pca pca-cubic pca-given lda-classes klt-autocorrelation"),
    ("unsorted", "raw_eigenvectors", "pca pca-given lda-classes klt-autocorrelation kpca-poly"),
    ("gram-not-lifted", "raw_eigenvectors", "pca-gram"),
    ("not-normalized", "eigenvectors", "pca pca-cubic lda klt kpca-poly kpca-rbf eigen"),
    ("not-normalized", "coefficients", "kpca-linear kpca-poly kpca-rbf"),
    ("mean-not-restored", "reconstruction", "pca pca-standardized klt"),
    ("root-forgotten", "singular_values", "svd svd-wide svd-cubic"),
    ("not-divided", "left_vectors", "svd svd-cubic"),
    ("not-divided", "right_vectors", "svd-wide"),
    ("smallest-kept", "approximation", "svd svd-wide"),
    ("not-inverted", "pseudoinverse", "svd svd-wide"),
    ("divisor", "class_covariance", "bayes"),
    ("divisor", "covariance", "bayes-shared"),
    ("not-inverted", "class_inverse", "bayes bayes-shared"),
    ("euclidean", "mahalanobis", "bayes bayes-shared"),
    ("half-forgotten", "discriminants", "bayes bayes-classes"),
    ("determinant-forgotten", "discriminants", "bayes"),
]

every_problem = pytest.mark.parametrize("kind, seed", [(k, s) for k in KINDS for s in PROBLEMS])


@pytest.fixture(autouse=True)
def _something_is_required():
    """A law passes over a work that does not suit it, but never over all of them."""
    before = Marked.required
    yield
    assert Marked.required > before


class Marked:
    required = 0

    def __init__(self, kind, seed, lines):
        self.settings, checker = homework(kind, seed)
        self.lines = [line for line in lines if line.key in checker.keys]
        self.findings = check(checker, "\n".join(line.text for line in self.lines))
        assert [f.key for f in self.findings] == [line.key for line in self.lines], self

    def __repr__(self):
        remarks = (f"{f.text}  # {f.verdict} {f.mistakes} {f.notes}" for f in self.findings)
        return "\n".join([str(self.settings), *remarks])

    def given(self, *verdicts):
        return [finding for finding in self.findings if finding.verdict in verdicts]

    def require(self, holds):
        Marked.required += 1
        assert holds, repr(self)


def some_of(lines, random):
    """Any of the lines, in any order. A threshold needs its w, which sets its scale."""
    share = random.choice((0.3, 0.6, 1))
    kept = [line for line in lines if random.random() < share]
    if all(line.key != "direction" for line in kept):
        kept = [line for line in kept if line.key != "threshold"]
    return random.sample(kept, len(kept)) if random.random() < 0.5 else kept


def carefully(student, random):
    return list(Hand(random, 6, exact=True).lines(student.values))


class Slip:
    """Alters the largest entry of a step's first item, and remembers where."""

    def __init__(self, key, change):
        self.key, self.change, self.position = key, change, None

    def __call__(self, value):
        entries = value.reshape(-1)
        first = entries[: value[0].size] if self.key in NUMBERED else entries
        skipped = self.key == "characteristic_polynomial"
        self.position = skipped + int(np.argmax(np.abs(first[skipped:])))
        self.is_visible = first[self.position] != 0 and (
            self.key not in ANY_LENGTH or np.count_nonzero(first) > 1
        )
        entries[self.position] = self.change(entries[self.position])
        return value


def arbitrary(value):
    return round(value * 1.37 + np.sign(value) * 0.0123, 4)


def rests_on_a_choice(student, key):
    """Whether the step comes after a choice of basis, so that no one value is right."""
    keys = list(student.values)
    return student.has_free_basis and keys.index(key) > keys.index("eigenvalues")


def slippable(kind, seed):
    settings, checker = homework(kind, seed)
    return [key for key in Student(settings, Random(0)).values if key in checker.keys]


@every_problem
def test_right_work_raises_no_alarm(kind, seed):
    random = Random(seed)
    for _ in range(14):
        student = Student(homework(kind, seed)[0], random)
        hand = Hand(random, random.randint(2, 5), random.random() < 0.5, random.random() < 0.3)
        marked = Marked(kind, seed, some_of(hand.lines(student.values), random))
        marked.require(marked.given(*FINE) == marked.findings)


@every_problem
def test_rounding_at_every_step_is_never_wrong(kind, seed):
    random = Random(seed)
    for places in (2, 3, 4) * 4:
        student = Student(homework(kind, seed)[0], random, places)
        lines = Hand(random, places, fixed=True).lines(student.values)
        marked = Marked(kind, seed, some_of(lines, random))
        marked.require(not marked.given("wrong"))


@every_problem
def test_a_slip_costs_once_and_gets_no_invented_cause(kind, seed):
    random = Random(seed)
    for key in slippable(kind, seed):
        slip = Slip(key, arbitrary)
        student = Student(homework(kind, seed)[0], random, slips={key: slip})
        may_stay_an_eigenvector = key == "raw_eigenvectors" and student.has_free_basis
        if slip.is_visible and not may_stay_an_eigenvector:
            marked = Marked(kind, seed, carefully(student, random))
            wrong = marked.given("wrong")
            marked.require([finding.key for finding in wrong] == [key])
            marked.require(set(wrong[0].mistakes) <= {"not-normalized"})
            if key not in ANY_LENGTH and not student.has_free_basis:
                places = [c.number + at for c in wrong[0].against_right for at in c.wrong]
                marked.require(places == [slip.position])


@every_problem
@pytest.mark.parametrize("code, factor", [("sign-slip", -1), ("decimal-point", 10)])
def test_a_slip_of_the_pen_is_named(kind, seed, code, factor):
    random = Random(seed)
    keys = [key for key in slippable(kind, seed) if key not in ("threshold", *ANY_LENGTH)]
    for key in keys:
        slip = Slip(key, lambda value: value * factor)
        student = Student(homework(kind, seed)[0], random, slips={key: slip})
        is_turned = key in TURNABLE and np.count_nonzero(student.values[key][0]) == 1
        if slip.is_visible and not is_turned and not rests_on_a_choice(student, key):
            marked = Marked(kind, seed, carefully(student, random))
            wrong = marked.given("wrong")
            marked.require([f.key for f in wrong] == [key] and code in wrong[0].mistakes)


@every_problem
def test_two_slips_are_both_found(kind, seed):
    random = Random(seed)
    for _ in range(3):
        keys = sorted(random.sample(slippable(kind, seed), 2), key=slippable(kind, seed).index)
        slips = {keys[0]: Slip(keys[0], arbitrary), keys[1]: Slip(keys[1], lambda x: x * 0.71)}
        student = Student(homework(kind, seed)[0], random, slips=slips)
        is_seen = keys[1] != "posterior"  # its first entry may be too small to show a change
        if (
            is_seen
            and keys[1] in student.values
            and all(slip.is_visible for slip in slips.values())
        ):
            marked = Marked(kind, seed, carefully(student, random))
            found = {finding.key for finding in marked.given("wrong")}
            # The first slip may leave nothing to hold the second against.
            noticed = {finding.key for finding in marked.given("unchecked")} - {keys[0]}
            marked.require(found <= set(keys) <= found | noticed)


@every_problem
def test_a_last_digit_off_by_two_is_wrong(kind, seed):
    random = Random(seed)
    keys = [key for key in slippable(kind, seed) if key not in ANY_LENGTH]
    for key in keys:
        slip = Slip(key, lambda value: round(value, 3) + random.choice((-0.002, 0.002)))
        student = Student(homework(kind, seed)[0], random, slips={key: slip})
        if not rests_on_a_choice(student, key) and abs(student.values[key]).max() < 1e5:
            lines = carefully(student, random)
            last = next(Hand(random, 3, fixed=True).lines({key: student.values[key]}))
            before = lines[: [line.key for line in lines].index(key)]
            marked = Marked(kind, seed, [*before, last])
            # A length or a w that was rounded on scrap paper can move a digit so far.
            excuses = {"earlier-rounding", "sensitive", "vague"}
            is_rounding = key in DIVIDED and excuses & {*marked.findings[-1].notes}
            marked.require(marked.given("wrong") == ([] if is_rounding else marked.findings[-1:]))


@pytest.mark.parametrize("seed", PROBLEMS)
@pytest.mark.parametrize(
    "code, key, kind", [(c, key, kind) for c, key, kinds in MISTAKES for kind in kinds.split()]
)
def test_a_mistake_is_named_even_where_its_step_is_left_out(code, key, kind, seed):
    random = Random(seed)
    student = Student(homework(kind, seed)[0], random, mistake=(code, key))
    assert student.has_erred
    lines = carefully(student, random)
    marked = Marked(kind, seed, lines)
    marked.require(marked.given("wrong"))
    first = marked.given("wrong")[0].key
    without = Marked(kind, seed, [line for line in lines if line.key != first])
    for work in (marked, without):
        wrong = work.given("wrong")
        work.require(all(f.key == wrong[0].key and code in f.mistakes for f in wrong))
        work.require(not work.given("unchecked"))


@every_problem
def test_right_rounded_work_after_a_slip_is_never_wrong(kind, seed):
    random = Random(seed)
    for key in slippable(kind, seed):
        places = random.choice((2, 3, 4))
        right = Student(homework(kind, seed)[0], random, places)
        if key in right.values and key != "direction" and not rests_on_a_choice(right, key):
            change = random.choice((arbitrary, np.negative, lambda value: value * 10))
            values = right.values | {key: Slip(key, change)(right.values[key].copy())}
            lines = Hand(random, places, fixed=True).lines(values)
            marked = Marked(kind, seed, some_of(lines, random))
            marked.require(all(finding.key == key for finding in marked.given("wrong")))


@pytest.mark.parametrize("seed", PROBLEMS)
@pytest.mark.parametrize(
    "code, key, kind", [(c, key, kind) for c, key, kinds in MISTAKES for kind in kinds.split()]
)
def test_a_student_may_return_to_the_right_path_after_a_mistake(code, key, kind, seed):
    random, settings = Random(seed), homework(kind, seed)[0]
    for places in (2, 3, 4):
        right = Student(settings, Random(seed), places).values
        mistaken = Student(settings, Random(seed), places, mistake=(code, key)).values
        shown = key if key in right or kind != "pca-gram" else "eigenvalues"
        if shown in right and shown in mistaken:
            start = list(right).index(shown) + random.randint(1, 3)
            values = {k: mistaken[k] for k in list(right)[:start] if k in mistaken}
            later = {k: right[k] for k in list(right)[start:] if k != "threshold"}
            lines = Hand(random, places, fixed=True).lines(values | later)
            marked = Marked(kind, seed, some_of(lines, random))
            # The two students may have chosen opposite signs, which one work cannot.
            wrong = [f for f in marked.given("wrong") if f.mistakes != ["sign-slip"]]
            marked.require(not any(finding.key in later for finding in wrong))
