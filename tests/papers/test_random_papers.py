"""Seeded papers, whose statements, parts and secrets each hold a word that can be searched for."""

import io
import random
import re
import subprocess
import zipfile

import pytest
import tomli_w
from tex import compile_latex, convert_word, pdf_text, require

import stepwise

FINDS = {
    "pca": ["mean", "covariance", "eigenvalues", "eigenvectors", "variance_ratio", "projection"],
    "lda": ["class_means", "within_scatter", "direction", "threshold"],
    "svd": ["singular_values", "right_vectors", "left_vectors"],
}
PROSE = "Some words that only take up room on the page. "
LETTERS = "abcdefgh"
SMALLEST_LINE = 18  # in points


def random_paper(seed, folder):
    """Return the notes, and the lines of room of each part, by the word in it."""
    chance = random.Random(seed)
    lang = chance.choice(["en", "en", "zh-Hans", "zh-Hant"])
    pieces, rooms = [f"---\ntitle: Test\nlang: {lang}\n---"], {}
    for name in LETTERS[: chance.randint(3, 5)]:
        method = chance.choice(list(FINDS))
        parts = [{"find": key} for key in FINDS[method] if chance.random() < 0.6]
        parts.insert(chance.randint(0, len(parts)), {"answer": "Secret answer."})
        for letter, part in zip(LETTERS, parts, strict=False):
            word = f"Ask{name}{letter}"
            rooms[word] = chance.choice([2, 4, 6, 9, 13, 25, 40])
            part |= {"ask": f"{PROSE * chance.randint(0, 3)}{word}", "room": rooms[word]}
        block = {"generate": {"method": method}, "parts": parts}
        block["statement"] = f"Statement{name} {PROSE * chance.randint(0, 12)}"
        pieces += chance.sample(
            [
                f"## Section\n\n{PROSE * chance.randint(1, 30)}",
                "::: instructor\nSecret note.\n:::",
                "```stepwise newpage\n```",
            ],
            chance.randint(0, 3),
        )
        pieces.append(f"```stepwise exercise\n{tomli_w.dumps(block)}```")
    hidden = 'method = "eigen"\ndata = "[9173 0; 0 1]"\ntitle = "Secret"'
    pieces.append(f"::: instructor\n```stepwise exercise\n{hidden}\n```\n:::")
    notes = folder / "exam.md"
    notes.write_text("\n\n".join(pieces), "utf-8")
    return notes, rooms


def first_version(seed, folder):
    notes, rooms = random_paper(seed, folder)
    return stepwise.papers(notes, versions=1, seed=seed).versions[0], rooms


def as_pdf(document, format, folder):
    if format == "latex":
        return compile_latex(document.render("latex"), folder)
    if format == "docx":
        return convert_word({"paper": document.to_bytes("docx")}, folder)["paper"]
    document.save(folder / "paper.pdf")
    return folder / "paper.pdf"


def words_on_pages(pdf):
    """Yield each page's words, with the points that lie below them."""
    require("pdftotext")
    boxes = subprocess.check_output(["pdftotext", "-bbox", pdf, "-"], text=True)
    for height, page in re.findall(r'(?s)<page [^>]*height="([\d.]+)"(.*?)</page>', boxes):
        found = re.findall(r'yMax="([\d.]+)">(.*?)<', page)
        yield {word: float(height) - float(bottom) for bottom, word in found}


@pytest.mark.parametrize(
    ("format", "seed"),
    [*(("pdf", x) for x in range(12)), *(("latex", x) for x in range(3)), ("docx", 1), ("docx", 2)],
)
def test_no_page_is_empty_and_no_part_is_cut_off(format, seed, tmp_path):
    version, rooms = first_version(seed, tmp_path)
    pdf = as_pdf(version.paper, format, tmp_path)
    for text in pdf_text(pdf).split("\f")[:-1]:
        assert re.search("Version ?A|A ?卷", text)
        assert re.search("Ask|Statement|Section|words|Test", text)
    found = {}
    for page in words_on_pages(pdf):
        own = {m[0]: below for x, below in page.items() if (m := re.match("Ask..|Statement.", x))}
        found |= own
        for word in own.keys() - rooms.keys():
            assert f"Ask{word[-1]}a" in own
    for word, lines in rooms.items():
        assert found[word] > SMALLEST_LINE * min(lines, 14), word


def printed(document, format, folder):
    if format == "pdf":
        return pdf_text(as_pdf(document, format, folder))
    if format != "docx":
        return document.render(format)
    with zipfile.ZipFile(io.BytesIO(document.to_bytes(format))) as package:
        return "".join(package.read(name).decode(errors="ignore") for name in package.namelist())


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "beamer", "html", "pdf", "docx"])
@pytest.mark.parametrize("seed", [20, 21])
def test_a_students_file_has_no_answer_and_nothing_for_instructors(format, seed, tmp_path):
    version, _ = first_version(seed, tmp_path)
    paper, solutions = (printed(x, format, tmp_path) for x in (version.paper, version.solutions))
    for secret in ("Secret", "9173"):
        assert secret in solutions and secret not in paper
    if format in ("text", "markdown", "latex"):
        # Generated data is whole numbers, so a root or a rounded value could only be an answer.
        worked = r"√|≈|\\sqrt|\\approx"
        assert re.search(worked, solutions) and not re.search(worked, paper)


@pytest.mark.parametrize("seed", range(30, 36))
def test_a_students_paper_gives_the_checker_no_answer(seed, tmp_path):
    notes, _ = random_paper(seed, tmp_path)
    stepwise.papers(notes, versions=1, seed=seed).save(exam := tmp_path / "exam")
    copied, solved = (
        stepwise.check(exam, exam / x / "A.md").works[0] for x in ("students", "solutions")
    )
    assert copied.earned == 0
    assert solved.earned == solved.out_of - solved.open_marks
