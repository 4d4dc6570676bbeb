"""The documents that the tests of PDF and Word build."""

from pathlib import Path

import stepwise

EXAMPLES = Path(__file__).parents[1] / "worked_examples"
DOCUMENTS = [*sorted(path.stem for path in EXAMPLES.glob("*.toml")), "feedback", "key"]
AWKWARD = r"50% & <b>#1</b> _x_ $5 \input{x}"


def document(name, lang):
    problem = EXAMPLES / "pca-five-points.toml"
    if name == "feedback":
        return stepwise.check(problem, "C = [[1.5, 1], [1, 1.5]]\nlambda1 = 3\n", lang=lang)
    if name == "key":
        return stepwise.marking_key(problem, lang=lang)
    return stepwise.solve(EXAMPLES / f"{name}.toml", lang=lang)


def awkward_solution():
    import pandas

    table = pandas.DataFrame([[1, 2], [2, 5], [6, 1], [8, 2]], columns=[f"{AWKWARD} column", "y"])
    labels = [f"{AWKWARD} label"] * 2 + ["other"] * 2
    return stepwise.lda(table, labels, title=f"{AWKWARD} title")
