"""The filters with which step templates put values into formulas."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from stepwise.core.steps import OnDemand
from stepwise.core.work import Written
from stepwise.numbers import ONE, ZERO, Exactness, Factor, Matrix, Polynomial, Rational, Real
from stepwise.numbers.matrices.elimination import Elimination, RowOperation
from stepwise.numbers.parameters.regions import Assumption
from stepwise.rules import LARGEST_HAND_ORDER
from stepwise.typesetting import ROUNDED, quote
from stepwise.writing.printing import matrices, polynomials
from stepwise.writing.printing.formulas import assumption_latex
from stepwise.writing.printing.matrices import (
    LONGEST_SIDE,
    Excerpt,
    Factored,
    environment,
    in_rows,
    visible,
)
from stepwise.writing.printing.numbers import NumberStyle, to_places
from stepwise.writing.printing.terms import (
    DOTS,
    EMPTY,
    Tex,
    as_operand,
    bracketed,
    combination,
    integer,
    join_terms,
    logarithm,
    square,
    times,
)

MOST_EXACT_SQUARES = 4
LINE_IN_DIGITS, GAP_IN_DIGITS = 64, 3
MOST_DIGITS_BY_HAND = 8  # on either side of the point

Cell = Real | Polynomial
MOST_UPRIGHT_SAMPLES = 3


class _Form(NamedTuple):
    matrix: Matrix  # held so that its id is not reused
    excerpt: Excerpt
    best: Factored
    text: Tex


class Printer:
    """Each public method is a filter. A value with no filter goes through `latex`."""

    def __init__(self, style: NumberStyle, samples_in_rows: bool) -> None:
        self._style = style
        self._samples_in_rows = samples_in_rows
        self._forms: dict[int, _Form] = {}
        self._shrunk: dict[int, tuple[Real, Matrix]] = {}  # by the ids that `_forms` holds
        self._polynomials: dict[int, tuple[Polynomial, Tex]] = {}
        self._best: dict[Hashable, Factored] = {}

    def latex(self, value: object) -> str:
        return str(value) if isinstance(value, str | int) else self._tex(value)

    def _tex(self, value: object) -> Tex:
        if isinstance(value, Real):
            return self._style.number(value)
        if isinstance(value, Matrix):
            return self._form(value).text
        if isinstance(value, Polynomial):
            if id(value) not in self._polynomials:
                self._polynomials[id(value)] = value, polynomials.expanded(value, self._style)
            return self._polynomials[id(value)][1]
        if isinstance(value, int):
            return integer(value)
        raise TypeError(f"a template printed a {type(value).__name__}")

    def _form(self, matrix: Matrix) -> _Form:
        if id(matrix) not in self._forms:
            excerpt = Excerpt(matrix, self._style)
            key = excerpt.key
            form = self._best[key] = self._best.get(key) or excerpt.best_form()
            text = f"{form.factor} {excerpt.arrange(form.entries)}".lstrip()
            tex = Tex(text, (form.factor, *form.entries))
            self._forms[id(matrix)] = _Form(matrix, excerpt, form, tex)
        return self._forms[id(matrix)]

    # Numbers

    def decimal(self, value: Real | Matrix) -> Tex:
        if isinstance(value, Real):
            return self._style.decimal(value)
        excerpt = self._form(value).excerpt
        decimals = excerpt.decimals()
        return Tex(excerpt.arrange(decimals), decimals)

    def and_decimal(self, value: Real | Matrix, suffix: str = "") -> str:
        """Write the exact form, followed by decimals if it has a root or an endless fraction."""
        tex = self._tex(value)
        if isinstance(value, Matrix) and value.shape == (1, 1):
            suffix = ""
        is_formula = value.exactness is Exactness.PARAMETRIC
        if is_formula or not (tex.roots or (tex.has_fraction and self.decimal(value).is_rounded)):
            return tex + suffix
        return f"{tex}{suffix} = {self.decimal(value)}{suffix}"

    def percent(self, share: Real) -> str:
        if share.exactness is Exactness.PARAMETRIC:
            return self._tex(share)
        return to_places(share * 100, max(self._style.digits - 2, 0)) + r"\%"

    def condition(self, assumption: Assumption) -> str:
        return assumption_latex(assumption)

    def in_full(self, value: Real) -> str:
        return self._style.in_full(value)

    def is_tidy(self, value: str | Cell | Matrix | Sequence[Sequence[Cell]]) -> bool:
        """Whether it prints exactly."""
        if isinstance(value, str):
            return ROUNDED not in value  # a template's own text has only the marker to go by
        return not self._printed(value).is_rounded

    def is_wieldy(self, value: Matrix | Sequence[Sequence[Cell]]) -> bool:
        """Whether the whole part of each number that it prints is short."""
        most = self._style.patience // 3 + 1
        return all(n.whole <= most and n.power <= 0 for n in self._printed(value).numerals)

    def _printed(self, value: Cell | Matrix | Sequence[Sequence[Cell]]) -> Tex:
        return self.cells(value) if isinstance(value, Sequence) else self._tex(value)

    def quotient(self, above: Real, below: Real) -> str:
        """Write above/below. A plain fraction in it gets a slash, since it would be set tiny."""
        texts = self._style.alike([above, below])
        if any(text.is_rounded for text in texts):
            texts = self._style.decimals_beside([above, below], [1 / below, above / below / below])
        upper, lower = (
            str(value) if text.has_fraction and isinstance(value, Rational) else text
            for value, text in zip((above, below), texts, strict=True)
        )
        return rf"\frac{{{upper}}}{{{lower}}}"

    def operand(self, value: Cell | Matrix) -> Tex:
        return as_operand(self._tex(value))

    def one_over(self, value: Real) -> str:
        tex = self._tex(value)
        return self.operand(value.reciprocal()) if tex.has_fraction else rf"\frac{{1}}{{{tex}}}"

    def logarithm(self, value: Real) -> Tex:
        return logarithm(self._tex(value))

    def squared(self, value: Cell) -> str:
        return square(self._tex(value))

    def times(self, coefficient: Cell, symbol: str) -> Tex:
        return times(self._tex(coefficient), Tex(symbol))

    def minus(self, symbol: str, coefficient: Real, other: str = "") -> str:
        """Write symbol − coefficient·other."""
        tex = self._tex(coefficient)
        if tex.is_sum or tex.is_negative:
            return f"{symbol} - ({tex}) {other}"
        return f"{symbol} - {times(tex, Tex(other))}"

    # Sums

    def sum_of(self, values: Sequence[Real]) -> str:
        indices = visible(len(values))
        texts = iter(self._style.alike([values[i] for i in indices if i is not None]))
        terms = [DOTS if i is None else next(texts) for i in indices]
        return join_terms(bracketed(t) if len(terms) > 1 and t.is_sum else t for t in terms)

    def combination(self, coefficients: Sequence[Real], symbols: Iterable[str]) -> str:
        return combination(self._style.alike(coefficients), map(Tex, symbols))

    def quadric(self, coefficients: Matrix, in_decimals: bool = False) -> str:
        """Write a polynomial in x₁, x₂, …, from its coefficients in the order of `monomials`."""
        values, style = coefficients.entries(), self._style
        texts = list(map(style.decimal, values)) if in_decimals else style.alike(values)
        texts = [
            Tex("0") if x.is_exact and not x else t for x, t in zip(values, texts, strict=True)
        ]
        return combination(texts, polynomials.monomial_symbols(len(values)))

    def linear_form(self, vector: Matrix, names: Sequence[str]) -> str:
        """Write the features with these weights, by their names or else as X₁, X₂, …"""
        numbered = (f"X_{{{index + 1}}}" for index in range(vector.height))
        symbols = [rf"\,\text{{{quote(name)}}}" for name in names] or numbered
        weights = vector.entries()
        is_formula = vector.exactness is Exactness.PARAMETRIC
        texts = (
            self._style.alike(weights) if is_formula else list(map(self._style.decimal, weights))
        )
        return combination(texts, map(Tex, symbols))

    def monomial(self, place: int, count: int) -> str:
        return polynomials.monomial_symbols(count)[place]

    def products(self, left: Sequence[Real], right: Sequence[Real]) -> str:
        indices = visible(len(left))
        left, right = ([side[i] for i in indices if i is not None] for side in (left, right))
        sides = self._style.magnified(left, right), self._style.magnified(right, left)
        terms = (r" \cdot ".join(map(as_operand, pair)) for pair in zip(*sides, strict=True))
        return " + ".join(DOTS if i is None else next(terms) for i in indices)

    def product_of(self, factors: Sequence[Factor]) -> str:
        return polynomials.factored(factors, self._style)

    def squares(self, vector: Matrix, divisor: int = 1) -> str:
        """Write the sum of the squared entries over `divisor`, with any common factor taken out."""
        _, excerpt, form, _ = self._form(vector)
        factor = self.operand(form.value * form.value)
        is_long = len(form.entries) > MOST_EXACT_SQUARES and any(e.is_sum for e in form.entries)
        if (is_long and vector.exactness is not Exactness.PARAMETRIC) or factor.is_rounded:
            form = Factored(EMPTY, excerpt.decimals())
        texts = iter(form.entries)
        terms = (DOTS if i is None else square(next(texts)) for i in visible(vector.height))
        summed = " + ".join(terms)
        front = [rf"\frac{{1}}{{{divisor}}}"] * (divisor != 1) + [factor] * bool(form.factor)
        return r" \cdot ".join(front) + f" ({summed})" if front else summed

    def column_sums(self, samples: Matrix) -> str:
        """Write a vector with each feature's sum written out."""

        def column(j: int) -> Sequence[Real]:
            return OnDemand(samples.height, lambda i: samples[i, j])

        rows = [
            [r"\vdots" if j is None else self.sum_of(column(j))]
            for j in visible(samples.width, samples.height)
        ]
        return environment(rows)

    # Matrices

    def laid_out(self, samples: Matrix) -> Matrix:
        """Return the samples in rows or in columns, as the user wrote them."""
        return samples if self._samples_in_rows else samples.T

    def as_samples(self, samples: Matrix) -> str:
        """Write samples as they are laid out. A tall column of them lies down, transposed."""
        if self.lies_down(samples):
            return self.latex(samples.T) + "^T"
        return self.latex(self.laid_out(samples))

    def lies_down(self, samples: Matrix) -> bool:
        is_tall = samples.height > max(MOST_UPRIGHT_SAMPLES, samples.width)
        return self._samples_in_rows and is_tall and self.fits_across(samples)

    def point(self, coordinates: Sequence[Real]) -> str:
        return f"({', '.join(self._style.alike(coordinates))})"

    def shrinkage(self, vector: Matrix) -> Real:
        """Return the factor that scales down an eigenvector with huge entries, or else 1."""
        return self._shrinking(vector)[0]

    def shrunk(self, vector: Matrix) -> Matrix:
        return self._shrinking(vector)[1]

    def _shrinking(self, vector: Matrix) -> tuple[Real, Matrix]:
        if id(vector) not in self._shrunk:
            self._shrunk[id(vector)] = self._shrink(vector)
        return self._shrunk[id(vector)]

    def _shrink(self, vector: Matrix) -> tuple[Real, Matrix]:
        is_rounded = vector.exactness is not Exactness.FLOAT and not self.is_tidy(vector)
        is_solved_for = is_rounded and vector.height <= 4
        if vector.exactness is Exactness.PARAMETRIC or (
            self.is_wieldy(vector) and not is_solved_for
        ):
            return ONE, vector
        entries = self._form(vector).excerpt.entries
        if vector.height > LARGEST_HAND_ORDER:
            unit = max(entries, key=lambda entry: entry * entry)
        else:
            unit = next(filter(None, reversed(entries)))
        scale = unit.reciprocal() * unit.sign()
        shrunk = vector * scale
        # Keep the whole numbers if the exact unit vector is going to show them anyway.
        is_kept = self.is_tidy(vector) and not self.is_tidy(shrunk)
        if is_kept and self.is_tidy(1 / vector.sum_of_squares().sqrt()):
            return ONE, vector
        return scale, shrunk

    def fits_across(self, samples: Matrix) -> bool:
        """Whether the samples fit on one line when they stand side by side."""
        if samples.height > LONGEST_SIDE or samples.width > LARGEST_HAND_ORDER:
            return False
        rows = in_rows(self._form(samples).best.entries, samples.width)
        return sum(max(e.digits for e in row) + GAP_IN_DIGITS for row in rows) <= LINE_IN_DIGITS

    def after(self, matrix: Matrix, before: object = True) -> str:
        """Write a matrix that follows a factor, with a dot first if a number stands before it."""
        form = self._form(matrix)
        return (r"\cdot " if before and form.best.factor else "") + form.text

    def over(self, matrix: Matrix, divisor: int) -> str:
        """Write matrix/divisor, with the divisor and the matrix's own factor as one."""
        form = self._form(matrix)
        return f"{self._front(form.best.value, divisor)} {form.excerpt.arrange(form.best.entries)}"

    def _front(self, factor: Real, divisor: int) -> str:
        if factor == 1:
            return rf"\frac{{1}}{{{divisor}}}" if divisor != 1 else ""
        return self.operand(factor / divisor)

    def product_over(self, left: Matrix, right: Matrix, divisor: int) -> str:
        first, second = (self._form(matrix) for matrix in (left, right))
        front = self._front(first.best.value * second.best.value, divisor)
        return " ".join([front, self._beside(first, second), self._beside(second, first)])

    def product(self, left: Matrix, right: Matrix, scalar: str = "") -> str:
        """Write scalar·left·right, with the two matrices' common factors joined in front."""
        forms = [self._form(matrix) for matrix in (left, right)]
        factor = self.operand(forms[0].best.value * forms[1].best.value)
        if factor.is_rounded:
            return f"{scalar} {self.after(left, scalar)} {self.after(right)}"
        scalar = as_operand(scalar) if isinstance(scalar, Tex) else scalar
        front = r" \cdot ".join(text for text in (scalar, factor) if text not in ("", "1"))
        return " ".join([front, self._beside(*forms), self._beside(*forms[::-1])])

    def _beside(self, form: _Form, other: _Form) -> str:
        """Write a matrix without its factor, with enough places to multiply it by `other`."""
        excerpt = form.excerpt
        if not form.text.is_rounded:
            return excerpt.arrange(form.best.entries)
        return excerpt.arrange(self._style.decimals_beside(excerpt.entries, other.excerpt.entries))

    def weighted(self, weights: Sequence[Real], terms: Sequence[Matrix]) -> str:
        return " + ".join(
            self.latex(term) if weight == 1 else f"{self.operand(weight)} {self.after(term)}"
            for weight, term in zip(weights, terms, strict=True)
        )

    def shifted(self, matrix: Matrix, eigenvalue: Real) -> list[list[Real]]:
        return [
            [entry - eigenvalue if i == j else entry for j, entry in enumerate(row)]
            for i, row in enumerate(matrix.rows())
        ]

    def reduced_for(self, solution: Matrix) -> list[list[Real]]:
        """Return the reduced rows that have this one solution, whose last entry is not zero."""
        *others, last = solution.entries()
        units = Matrix.identity(len(others)).rows()
        rows = [[*unit, -entry / last] for unit, entry in zip(units, others, strict=True)]
        return [*rows, [ZERO] * solution.height]

    def rows_of(self, vectors: Sequence[Matrix], indices: Sequence[int]) -> Matrix:
        return Matrix.stack([vectors[index] for index in indices])

    def cells(self, rows: Sequence[Sequence[Cell]], kind: str = "bmatrix") -> Tex:
        """Write a matrix in full and with no factor taken out, for row operations and minors."""
        flat = [cell for row in rows for cell in row]
        numbers = [cell for cell in flat if isinstance(cell, Real)]
        texts = self._style.alike(numbers) if numbers else list(map(self._tex, flat))
        if not numbers and any(text.is_rounded for text in texts):
            each = (cell for cell in flat if isinstance(cell, Polynomial))
            texts = [polynomials.expanded(cell, self._style, in_decimals=True) for cell in each]
        table = in_rows(texts, len(rows[0]))
        text = matrices.augmented(table) if kind == "augmented" else environment(table, kind)
        return Tex(text, texts)

    def is_by_hand(self, elimination: Elimination[Any]) -> bool:
        """Whether a student could follow each row operation in exact numbers."""
        tables = (elimination.start, *(stage.rows for stage in elimination.stages))
        return not any(
            n.is_rounded or n.power or max(n.whole, n.places) > MOST_DIGITS_BY_HAND
            for table in tables
            for n in self.cells(table).numerals
        )

    def row_operations(self, operations: Sequence[RowOperation]) -> str:
        return rf"\xrightarrow{{{', '.join(map(self._row_operation, operations))}}}"

    def _row_operation(self, operation: RowOperation) -> str:
        own, other = (f"r_{{{index + 1}}}" for index in (operation.row, operation.other))
        if operation.kind == "swap":
            return rf"{own} \leftrightarrow {other}"
        terms = [self.times(operation.own, own)]
        if operation.kind == "add":
            terms.append(self.times(operation.multiple, other))
        return join_terms(terms)

    # A student's values

    def as_written(self, rows: Sequence[Sequence[Written]]) -> str:
        """Write a student's numbers with the decimals that they wrote, trailing zeros included."""

        def entry_at(i: int, j: int) -> str:
            return self._style.written(rows[i][j])

        if len(rows) == len(rows[0]) == 1:
            return entry_at(0, 0)
        if not any(entry.unit % 1 for row in rows for entry in row):
            return self.latex(Matrix.of([entry.value for entry in row] for row in rows))
        return matrices.abridged((len(rows), len(rows[0])), entry_at)

    def as_written_polynomial(self, coefficients: Sequence[Written]) -> str:
        texts = (self._style.written(c) if c.value else integer(0) for c in coefficients)
        return combination(texts, polynomials.powers(len(coefficients) - 1))
