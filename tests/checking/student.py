"""A student who works each method in NumPy, and shares nothing with the product."""

from contextlib import suppress

import numpy as np

TINY = 1e-9


class StuckError(Exception):
    """The student's own values leave no way to go on."""


def to_places(value, places, cut=False):
    shifted = np.abs(value) * 10**places + (1e-7 if cut else 0.5 + 1e-7)
    return np.sign(value) * np.floor(shifted) / 10**places + 0.0


def null_space(matrix, scale):
    _, sizes, rows = np.linalg.svd(matrix)
    return rows[sizes < 1e-7 * scale]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


class Student:
    """`values` holds each step. `mistake` is a code with its step; `slips` alter steps by name."""

    def __init__(self, settings, random, places=None, mistake=None, slips=None):
        self.settings, self.random, self.places = settings, random, places
        self.mistake, self.slips = mistake, slips or {}
        self.values, self.has_erred, self.has_free_basis = {}, False, False
        self.given = {key: np.array(x, float) for key, x in settings.get("given", {}).items()}
        self.data = np.array(settings["data"], float) if "data" in settings else None
        self.new = np.array(settings["new"], float) if "new" in settings else None
        with suppress(StuckError):
            getattr(self, settings["method"])()

    def errs(self, code, key):
        self.has_erred |= self.mistake == (code, key)
        return self.mistake == (code, key)

    def step(self, key, value):
        value = np.array(value, float)
        size = np.abs(value[np.isfinite(value)]).max(initial=0)
        if key != "characteristic_polynomial":
            value = np.where(np.abs(value) < 1e-12 * max(size, 1), 0.0, value)
        if key in self.slips:
            value = self.slips[key](value.copy())
        if self.places:
            if TINY < size < 10 ** (1 - self.places):
                raise StuckError  # nobody goes on with a step that has one digit left
            value = to_places(value, self.places)
        self.values[key] = value
        return value

    def divisor(self, key):
        name, count = self.settings.get("divisor", "n"), len(self.data)
        if self.errs("divisor", key):
            name = "n-1" if name == "n" else "n"
        return {"n": count, "n-1": count - 1, "1": 1}[name]

    def center(self):
        mean = self.step("mean", self.data.mean(axis=0))
        forgets = self.errs("not-centered", "centered")
        return mean, self.step("centered", self.data if forgets else self.data - mean)

    def centers(self, by_default):
        return self.settings.get("project", "centered" if by_default else "raw") == "centered"

    def eigenvalues(self, matrix):
        """Those that the student finds, and the true ones."""
        true = np.linalg.eigvals(matrix)
        scale = np.abs(true).max()
        if not scale or np.abs(true.imag).max() > 1e-4 * scale:
            raise StuckError
        true = np.sort(true.real)[::-1]
        true = np.array([true[np.abs(true - x) < 1e-5 * scale].mean() for x in true])
        found = true = np.where(np.abs(true) < 1e-12 * scale, 0, true)
        if self.settings.get("kernel") != "rbf":
            exact = np.poly(true)
            exact[np.abs(exact) < 1e-13 * np.poly(-np.abs(true))] = 0
            polynomial = self.step("characteristic_polynomial", exact)
            if not np.allclose(polynomial, exact, rtol=1e-12, atol=0):
                found = np.roots(polynomial)
                if np.iscomplex(found).any() or len(found) < len(true):
                    raise StuckError
        return np.sort(found.real)[::-1], true

    def eigenvectors(self, matrix, found, true):
        vectors = []
        for value in dict.fromkeys(true[: len(found)]):
            basis = null_space(matrix - value * np.eye(len(matrix)), np.abs(matrix).max())
            if len(basis) > 1:
                self.has_free_basis = True
                mixing = [[self.random.gauss(0, 1) for _ in basis] for _ in basis]
                basis = np.linalg.qr(mixing)[0] @ basis
            elif self.places and len(basis):
                stated = found[list(true).index(value)]
                if list(found).count(stated) > 1:
                    raise StuckError  # rounding has merged two eigenvalues
                basis = [self.solve_all_rows_but_one(matrix, stated, basis[0])]
            vectors += list(basis)
        if not vectors:
            raise StuckError
        return np.array(vectors)

    def solve_all_rows_but_one(self, matrix, value, true):
        spare = 1 if len(true) == 2 and abs(matrix[0, 1]) > TINY else np.argmax(np.abs(true))
        shifted = matrix - value * np.eye(len(matrix))
        shifted[spare] = 0
        return np.linalg.svd(shifted)[2][-1]

    def normalize(self, vectors):
        pivots = np.array([[vector[np.argmax(np.abs(vector))]] for vector in vectors])
        lengths = np.array([[self.random.choice((1, -1, 1, 2, -3, 10))] for _ in vectors])
        if self.mistake == ("not-normalized", "eigenvectors"):
            pivots, lengths = np.array([v[np.abs(v) > TINY][-1:] for v in vectors]), 1
        raw = self.step("raw_eigenvectors", vectors / pivots * lengths)
        forgets = self.errs("not-normalized", "eigenvectors")
        return self.step("eigenvectors", raw if forgets else unit(raw))

    def eigensystem(self, matrix):
        found, true = self.eigenvalues(matrix)
        order = slice(None, None, -1 if self.errs("unsorted", "eigenvalues") else 1)
        values = self.step("eigenvalues", found[order])
        vectors = self.eigenvectors(matrix, values[order], true)[order]
        if self.errs("unsorted", "raw_eigenvectors"):
            vectors = vectors[::-1]
        return values, self.normalize(vectors)

    def share_out(self, values):
        if values.min() < -TINY or values.sum() <= 0:
            raise StuckError
        self.step("variance_ratio", values / values.sum())

    def rebuild(self, scores, axes, mean, deviations=1):
        if self.errs("mean-not-restored", "reconstruction"):
            mean = 0
        rebuilt = self.step("reconstruction", scores.T @ axes * deviations + mean)
        self.step("mean_squared_error", ((self.data - rebuilt) ** 2).sum() / len(self.data))

    def project(self, points, axes, prepare=lambda new: new):
        scores = self.step("projection", axes @ points.T)
        if self.new is not None:
            self.step("new_projection", axes @ prepare(self.new).T)
        return scores

    def eigen(self):
        self.eigensystem(self.data)

    def pca(self):
        if self.data is None:
            return self.pca_of_covariance(self.given["covariance"])
        mean, samples = self.center()
        deviations, standardize = 1, self.settings.get("standardize")
        divisor = self.divisor("deviations" if standardize else "covariance")
        if standardize:
            deviations = self.deviations((samples**2).sum(axis=0) / divisor)
            samples = self.step("standardized", samples / deviations)
        if self.settings.get("route") == "gram":
            values, axes = self.through_gram(samples, divisor)
        else:
            key = "correlation" if standardize else "covariance"
            values, axes = self.eigensystem(self.step(key, samples.T @ samples / divisor))
        self.share_out(values)
        axes, centers = axes[: self.settings["components"]], self.centers(True)
        origin = mean if centers else 0
        forgets = centers and self.errs("not-centered", "projection")
        points = samples if centers and not forgets else self.data / deviations
        scores = self.project(points, axes, lambda new: (new - origin) / deviations)
        return self.rebuild(scores, axes, origin, deviations)

    def deviations(self, variances):
        if variances.min() <= 0:
            raise StuckError
        forgets = self.errs("no-square-root", "deviations")
        return self.step("deviations", variances if forgets else np.sqrt(variances))

    def pca_of_covariance(self, matrix):
        if self.settings.get("standardize"):
            deviations = self.deviations(np.diag(matrix))
            matrix = self.step("correlation", matrix / np.outer(deviations, deviations))
        values, axes = self.eigensystem(matrix)
        self.share_out(values)
        self.step("loadings", (axes * np.sqrt(values)[:, None])[: self.settings["components"]])

    def through_gram(self, samples, divisor):
        matrix = self.step("gram", samples @ samples.T) / divisor
        found, true = self.eigenvalues(matrix)
        count = len(samples) - 1 if self.places else (true > TINY).sum()
        values = self.step("eigenvalues", found[:count])
        small = self.eigenvectors(matrix, values, true)
        if self.errs("gram-not-lifted", "raw_eigenvectors"):
            self.normalize(small)
            raise StuckError
        return values, self.normalize(small @ samples)

    def class_statistics(self, convention):
        if self.data is None:
            means, sizes = self.given["class_means"], self.given["class_sizes"]
            scatters = self.given["class_scatter"]
        else:
            labels = np.array(self.settings["labels"])
            members = [self.data[labels == label] for label in dict.fromkeys(labels)]
            sizes = np.array([len(rows) for rows in members])
            means = self.step("class_means", [rows.mean(axis=0) for rows in members])
            if convention is None:
                return means, sizes, None
            origins = means * (not self.errs("not-centered", "class_scatter"))
            offsets = [rows - origin for rows, origin in zip(members, origins, strict=True)]
            scatters = self.step("class_scatter", [rows.T @ rows for rows in offsets])
        if self.settings["method"] == "lda" and self.errs("divisor", "within_scatter"):
            convention = "covariance" if convention == "scatter" else "scatter"
        divisors = {
            "scatter": sizes * 0 + 1,
            "covariance": sizes,
            "sample-covariance": sizes - 1,
            "prior": sizes * 0 + sizes.sum(),
            "pooled": sizes * 0 + sizes.sum() - len(sizes),
        }[convention]
        return means, sizes, self.step("within_scatter", np.tensordot(1 / divisors, scatters, 1))

    def between(self, means, sizes, convention):
        if convention == "difference":
            return self.step("between_scatter", np.outer(*[means[0] - means[1]] * 2))
        offsets = means - sizes @ means / sizes.sum()
        weights = {"size": sizes, "prior": sizes / sizes.sum(), "plain": sizes * 0 + 1}[convention]
        return self.step("between_scatter", offsets.T * weights @ offsets)

    def lda(self):
        means, sizes, within = self.class_statistics(self.settings.get("within", "scatter"))
        within = within + self.settings.get("ridge", 0) * np.eye(len(within))
        convention = self.settings.get("between", "difference" if len(means) == 2 else "size")
        if np.linalg.matrix_rank(within, 1e-9) < len(within):
            self.between(means, sizes, convention)
            return self.separate_perfectly(means, within)
        inverse = np.linalg.inv(within)
        if self.errs("not-inverted", "within_inverse"):
            inverse = within
        if self.errs("no-determinant", "within_inverse"):
            inverse = inverse * np.linalg.det(within)
        inverse = self.step("within_inverse", inverse)
        between = self.between(means, sizes, convention)
        product = (
            between @ inverse if self.errs("transposed", "fisher_matrix") else inverse @ between
        )
        _, axes = self.eigensystem(self.step("fisher_matrix", product))
        if self.data is not None:
            self.project(self.data, axes[: self.settings["components"]])
        if len(means) == 2:
            self.cut(inverse @ (means[0] - means[1]), means, sizes)
        return None

    def separate_perfectly(self, means, within):
        still = null_space(within, np.abs(within).max())
        direction = still.T @ still @ (means[0] - means[1])
        if np.abs(direction).max() < TINY:
            direction = np.linalg.pinv(within, 1e-10) @ (means[0] - means[1])
        self.project(self.data, self.step("eigenvectors", [unit(direction)]))
        self.cut(unit(direction), means, None)

    def cut(self, direction, means, sizes):
        scale = self.random.choice((1, 1, -1, 10, -4)) if "direction" not in self.slips else 1
        direction = self.step("direction", direction * scale)
        weighted = self.settings.get("threshold") == "weighted"
        middle = sizes @ means / sizes.sum() if weighted else means.mean(axis=0)
        self.step("threshold", direction @ middle * self.random.choice((1, -1)))

    def klt(self):
        kind, rank = self.settings["matrix"], self.settings["rank"]
        centers, mean, centered = self.centers(kind == "covariance"), 0, None
        if kind == "covariance" or centers:
            mean, centered = self.center()
        if kind == "within":
            means, sizes, matrix = self.class_statistics("prior")
        else:
            if self.errs("centered", kind):
                samples = self.data - self.data.mean(axis=0)
            else:
                samples = centered if kind == "covariance" else self.data
            matrix = self.step(kind, samples.T @ samples / self.divisor(kind))
        values, axes = self.eigensystem(matrix)
        self.share_out(values)
        order = np.argsort(values, kind="stable") if rank == "smallest" else np.arange(len(values))
        if rank == "separability":
            if kind != "within":
                means, sizes, _ = self.class_statistics(None)
            spreads = np.diag(axes @ self.between(means, sizes, "prior") @ axes.T)
            order = np.argsort(-self.step("separability", spreads / values))
        axes, origin = axes[order[: self.settings["components"]]], mean if centers else 0
        scores = self.project(centered if centers else self.data, axes, lambda new: new - origin)
        self.rebuild(scores, axes, origin)

    def kpca(self):
        matrix = self.given.get("kernel_matrix")
        if matrix is None:
            products = self.data @ self.data.T
            distances = np.diag(products) + np.diag(products)[:, None] - 2 * products
            kernels = {
                "linear": products,
                "poly": (products + 1) ** 2,
                "rbf": np.exp(-distances / 8),
            }
            matrix = self.step("kernel_matrix", kernels[self.settings["kernel"]])
        if self.settings.get("center_kernel", True):
            centering = np.eye(len(matrix)) - 1 / len(matrix)
            forgets = self.errs("not-centered", "centered_kernel")
            matrix = self.step(
                "centered_kernel", matrix if forgets else centering @ matrix @ centering
            )
        values, axes = self.eigensystem(matrix)
        count = self.settings["components"]
        if values[:count].min() <= 0:
            raise StuckError
        lengths = (
            1 if self.errs("not-normalized", "coefficients") else np.sqrt(values[:count, None])
        )
        self.project(matrix, self.step("coefficients", axes[:count] / lengths))

    def svd(self):
        is_wide = self.data.shape[0] < self.data.shape[1]
        upright = self.data.T if is_wide else self.data
        normal = self.step("normal_matrix", upright.T @ upright)
        found, true = self.eigenvalues(normal)
        squares = self.step("eigenvalues", found)
        if squares.min() <= 0:
            raise StuckError
        forgets = self.errs("root-forgotten", "singular_values")
        values = self.step("singular_values", squares if forgets else np.sqrt(squares))
        keys = ("left_vectors", "right_vectors")[:: 1 if is_wide else -1]
        signs = np.array([[self.random.choice((1, -1))] for _ in values])
        near = self.step(keys[0], unit(self.eigenvectors(normal, squares, true)) * signs)
        lengths = 1 if self.errs("not-divided", keys[1]) else values[:, None]
        far = self.step(keys[1], near @ upright.T / lengths)
        left, right = (near, far) if is_wide else (far, near)
        kept = -1 if self.errs("smallest-kept", "approximation") else 0
        self.step("approximation", values[kept] * np.outer(left[kept], right[kept]))
        self.step("approximation_error", np.linalg.norm(values[1:]))
        factors = values if self.errs("not-inverted", "pseudoinverse") else 1 / values
        self.step("pseudoinverse", right.T * factors @ left)

    def bayes(self):
        labels = np.array(self.settings["labels"])
        groups = [self.data[labels == label] for label in dict.fromkeys(labels)]
        sizes = np.array([len(group) for group in groups])
        means = self.step("class_means", [group.mean(axis=0) for group in groups])
        offsets = [group - mean for group, mean in zip(groups, means, strict=True)]
        scatters = self.step("class_scatter", [each.T @ each for each in offsets])
        is_shared = self.settings.get("shared_covariance")
        key = "covariance" if is_shared else "class_covariance"
        divisors = sizes - ((self.settings["divisor"] == "n-1") != self.errs("divisor", key))
        if is_shared:
            covariances = np.array([self.step(key, sum(scatters) / sum(divisors))] * len(sizes))
        else:
            covariances = self.step(key, scatters / divisors[:, None, None])
        determinants = self.step("class_determinant", np.linalg.det(covariances))
        if determinants.min() <= 0 or np.linalg.det(covariances).min() <= 0:
            raise StuckError
        inverses = np.linalg.inv(covariances)
        if covariances.shape[1] == 2:
            inverses *= (np.linalg.det(covariances) / determinants)[:, None, None]
        forgets = self.errs("not-inverted", "class_inverse")
        inverses = self.step("class_inverse", covariances if forgets else inverses)
        if self.errs("euclidean", "mahalanobis"):
            inverses = np.array([np.eye(len(each)) for each in inverses])
        apart = self.new - means[:, None]
        squares = self.step("mahalanobis", np.einsum("cpi,cij,cpj->cp", apart, inverses, apart))
        priors = np.array(self.settings.get("priors", sizes / sizes.sum()), float)
        terms = {
            "half-forgotten": -squares / 2,
            "determinant-forgotten": -np.log(determinants)[:, None] / 2,
            "priors-forgotten": np.log(priors)[:, None],
        }
        factors = {code: not self.errs(code, "discriminants") for code in terms}
        factors["half-forgotten"] = 2 - factors["half-forgotten"]
        scores = self.step("discriminants", sum(factors[code] * terms[code] for code in terms))
        weights = np.exp(scores - scores.max(axis=0))
        self.step("posterior", weights / weights.sum(axis=0))
