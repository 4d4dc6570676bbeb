import re

import pytest

import stepwise

WEATHER = "(21.3, 64.5), (24.8, 58.2), (19.6, 71), (26.1, 55.4), (23.5, 60.9), (22.7, 66.3)"


def test_data_in_decimals_is_worked_in_decimals():
    as_typed, exact = (
        stepwise.pca(WEATHER, **x).render("text") for x in ({}, {"number_form": "exact"})
    )
    assert "62.7167" in as_typed and "3763" not in as_typed and "3763" in exact


def test_a_rounded_eigenvector_is_shown_with_its_free_unknown_at_1():
    shown = re.findall(r"v. ≈ ⎣ *(\S+)⎦", stepwise.pca(WEATHER).render("text"))
    assert shown == ["1", "1"]


def test_a_diagonal_matrix_is_read_off_and_a_tie_is_pointed_out():
    text = stepwise.pca(given={"covariance": "[2 0 0; 0 4 0; 0 0 4]"}, components=1).render("text")
    assert "λ³" not in text and "not unique" in " ".join(text.split())


def test_no_elimination_has_the_eigenvalue_as_a_letter():
    solution = stepwise.eigen("[4.2 1.3 0.8; 1.3 2.9 0.5; 0.8 0.5 1.1]")
    assert r"\lambda^" not in solution.render("markdown").partition("Eigenvectors")[2]


def test_a_table_keeps_its_names_and_its_decimal_places():
    text = stepwise.pca("day,heat,damp\nMon,21.3,71.0\nTue,24.8,58.2\nWed,20,60.1").render("text")
    assert ["Mon", "21.3", "71.0"] in [line.split() for line in text.split("\n")]


@pytest.mark.parametrize(("label", "printed"), [("甲", "類別甲"), ("A", "類別 A")])
def test_only_a_latin_name_is_spaced_from_chinese(label, printed):
    data = "(1, 2), (2, 3), (3, 3), (6, 5), (7, 8), (9, 7)"
    assert printed in stepwise.lda(data, labels=[label] * 3 + ["乙"] * 3, lang="zh-Hant").render(
        "text"
    )


@pytest.mark.parametrize("case", [None, "overlap"])
def test_generated_classes_separate_unless_overlap_is_asked_for(case):
    for task in stepwise.generate("lda", count=15, seed=3, **({"case": case} if case else {})):
        assert (task.solution["error_rate"] == 0) == (case is None)
