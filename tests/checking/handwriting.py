"""A student's values as the lines that people write."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from checking.student import to_places

NAMES = {
    "mean": ("mean", "μ", "mu"),
    "centered": ("Xc", "centered"),
    "covariance": ("C", "Σ", "covariance"),
    "correlation": ("R",),
    "autocorrelation": ("R",),
    "gram": ("G",),
    "within_scatter": ("Sw", "S_w"),
    "within_inverse": ("Sw^-1",),
    "between_scatter": ("Sb",),
    "fisher_matrix": ("Sw^-1 Sb",),
    "kernel_matrix": ("K",),
    "centered_kernel": ("Kc",),
    "reconstruction": ("Xhat",),
    "mean_squared_error": ("mse",),
    "direction": ("w",),
    "threshold": ("w0",),
    "normal_matrix": ("B",),
    "approximation": ("Ak", "A_1"),
    "approximation_error": ("error",),
    "pseudoinverse": ("A^+", "pinv"),
}
NUMBERED = {
    "class_means": ("m", "μ"),
    "class_scatter": ("S",),
    "eigenvalues": ("λ", "lambda_"),
    "raw_eigenvectors": ("v",),
    "eigenvectors": ("e",),
    "coefficients": ("α",),
    "projection": ("y",),
    "new_projection": ("new_projection_",),
    "loadings": ("loadings_",),
    "singular_values": ("σ", "sigma_"),
    "right_vectors": ("v",),
    "left_vectors": ("u",),
    "class_covariance": ("Σ", "C"),
    "class_determinant": ("class_determinant_",),
    "class_inverse": ("class_inverse_",),
    "mahalanobis": ("mahalanobis_",),
    "discriminants": ("g",),
    "posterior": ("posterior_",),
}


class Line(NamedTuple):
    key: str
    item: int | None
    text: str


def fraction_for(value):
    fraction = Fraction(value).limit_denominator(2000)
    return fraction if abs(fraction - value) <= 1e-13 * min(abs(value), 10) else None


class Hand:
    """With `exact`, it writes fractions and roots where it can. A decimal has three digits or more,
    unless `fixed` holds it to `places`."""

    def __init__(self, random, places, exact=False, cut=False, fixed=False):
        self.random, self.places, self.exact, self.cut = random, places, exact, cut
        self.fixed = fixed

    def number(self, value):
        sign = self.random.choice("-−") if value < 0 else ""
        if self.exact and (fraction := fraction_for(abs(value))) is not None:
            forms = (str(fraction), rf"\frac{{{fraction.numerator}}}{{{fraction.denominator}}}")
            return sign + forms[fraction.denominator > 1 and self.random.random() < 0.2]
        if self.exact and abs(value) < 10 and (square := fraction_for(value**2)):
            return f"{sign}{self.random.choice(('√', 'sqrt'))}({square})"
        places = self.places
        if value and not self.fixed:
            places = min(max(places, 2 - int(np.floor(np.log10(abs(value))))), 9)
        # Only about nine digits of a float that came through an eigenproblem are right.
        places = min(places, 9 - len(str(int(abs(value))))) if abs(value) >= 1 else places
        value = float(f"{value:.12g}")
        if abs(value) > 1e7:
            return f"{value:.7e}"
        return f"{sign}{to_places(abs(value), places, self.cut):.{places}f}"

    def value(self, value):
        if value.ndim == 0:
            return self.number(float(value))
        if value.ndim == 1:
            form, gap = self.random.choice((("({})", ", "), ("[{}]", "; "), ("[{}]^T", ", ")))
            return form.format(gap.join(map(self.number, value)))
        form, gap, end = self.random.choice(
            (
                ("[{}]", ", ", "; "),
                ("[[{}]]", ", ", "], ["),
                (r"\begin{{bmatrix}}{}\end{{bmatrix}}", " & ", r" \\ "),
            )
        )
        return form.format(end.join(gap.join(map(self.number, row)) for row in value))

    def polynomial(self, coefficients):
        terms = [
            f"{'-' if c < 0 else '+'} {self.number(abs(c))}" + (f"*λ^{power}" if power else "")
            for power, c in list(enumerate(coefficients[::-1]))[-2::-1]
            if c
        ]
        return " ".join([f"λ^{len(coefficients) - 1}", *terms])

    def lines(self, values):
        for key, value in values.items():
            if key == "characteristic_polynomial":
                yield Line(key, None, f"p = {self.polynomial(value)}")
            elif key in NUMBERED:
                name = self.random.choice(NUMBERED[key])
                for index, item in enumerate(value):
                    yield Line(key, index, f"{name}{index + 1} = {self.value(item)}")
            else:
                name = self.random.choice(NAMES.get(key, (key,)))
                yield Line(key, None, f"{name} = {self.value(value)}")
