"""Nothing that is meant for the instructor reaches the student edition."""

from io import BytesIO
from zipfile import ZipFile

import pytest

import stepwise
from stepwise import InputError

PROBLEM = 'method = "pca"\ndata = "(1, 1), (4, 2), (7, 5)"\n'


def block(kind, keys):
    return f"```stepwise {kind}\n{keys}\n```\n"


@pytest.fixture
def build(tmp_path):
    def handout(text, edition="student"):
        (tmp_path / "notes.md").write_text(text, encoding="utf-8")
        return stepwise.handout(tmp_path / "notes.md", edition=edition)

    return handout


@pytest.mark.parametrize(
    "section",
    [
        "::: instructor\nSECRET\n:::",
        ":::Instructor\n\n# SECRET\n\n:::::  ",
        "::::: instructor :::::\nSECRET\n:::",
        "::: {.instructor}\nSECRET\n:::",
        ':::{#key .note .instructor title="A b"} ::\nSECRET\n:::',
        '::: {class="wide instructor"}\nSECRET\n:::',
        "::: {.note\n  .instructor}\nSECRET\n:::",
        "::: instructor <!-- why -->\nSECRET\n:::",
        "::: instructor\n::: note\nSECRET\n:::\nSECRET\n:::",
        "::: instructor\n::: instructor\nSECRET\n:::\nSECRET\n:::",
        ":::: note\n::: instructor\nSECRET\n:::\n::::",
        "::: instructor\n```\n:::\n```\nSECRET\n:::",
        "::: instructor\n<!--\n:::\n-->\nSECRET\n:::",
        "> ::: instructor\n> SECRET\n> :::",
        "1. Item\n\n    ::: instructor\n    SECRET\n    :::",
        "- ::: instructor\n  SECRET\n  :::",
        "::: instructor\nSee[^a].\n:::\n\n[^a]: SECRET\n\n    [SECRET][b]\n\n[b]: https://SECRET",
        "<!-- SECRET -->",
        "Text <!-- SECRET\n\nSECRET --> text",
        "<!--\n" + block("problem", PROBLEM + 'title = "SECRET"') + "-->",
        "\n[//]: # (SECRET)\n[//]: # (SECRET)\n",
        "$$\nx = 5\\% % SECRET\n$$",
    ],
)
def test_students_get_only_the_text_around_it(build, section):
    notes = f"Before\n{section}\n\nAfter\n"
    text = build(notes).render("markdown")
    assert "Before" in text and "After" in text
    assert "SECRET" not in text and "nstructor" not in text
    whole = build(notes, "instructor").render("markdown")
    assert whole.count("SECRET") == section.count("SECRET") and "nstructor" not in whole


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "beamer", "html", "docx", "pdf"])
def test_the_student_edition_is_that_of_the_notes_without_the_section(build, format):
    def content(text, edition):
        made = build(text, edition).to_bytes(format)
        if format == "pdf":  # it holds its date
            return len(made)
        return ZipFile(BytesIO(made)).read("word/document.xml") if format == "docx" else made

    before = "Before\n\n" + block("exercise", PROBLEM + 'name = "p"\nparts = "eigenvalues"')
    inside = "SECRET\n\n" + block("problem", 'use = "p"') + block("figure", 'use = "p"') + "Also"
    after = "After\n\n" + block("figure", 'use = "p"')
    notes = f"{before}\n::: instructor\n{inside}\n:::\n{after}"
    assert content(notes, "student") == content(f"{before}\n{after}", "student")
    assert "SECRET" in build(notes, "instructor").render("text")


def test_a_problem_that_is_named_in_a_section_can_be_set_after_it(build):
    named = block("problem", PROBLEM + 'name = "p"')
    text = build(f"::: instructor\n{named}:::\n" + block("exercise", 'use = "p"')).render()
    assert "Exercise 1" in text and "Example" not in text


@pytest.mark.parametrize(
    ("section", "line"),
    [
        ("::: instructor\nSECRET", 3),
        ("::: instructor\n::: note\nSECRET\n:::", 3),
        ("::: instructor\nSECRET\n::", 3),
        ("::: instructor\nSECRET\n:::\nSECRET\n:::", 7),
        ("::: instructor\n```\nSECRET\n:::", 3),
        *(
            (f"{opening}\nSECRET\n:::", 3)
            for opening in (
                *("::: instuctor", "::: instructors", "::: intsructor", "::: instructor-only"),
                *(
                    "::: instructor notes",
                    "::: {instructor}",
                    "::: .instructor",
                    "::: {#instructor}",
                ),
                *("::: {.instructor", ":: instructor", "：：：instructor", "Text ::: instructor"),
            )
        ),
        (";;; instructor\nSECRET\n:::", 5),
        (":::\ninstructor\nSECRET\n:::", 3),
        ("::: instructor SECRET :::", 3),
        ("    ::: instructor\n    SECRET\n    :::", 3),
        ("```\ncode\n\n::: instructor\nSECRET\n:::", 6),
        ("```\ncode\n\n::: instructor\nSECRET\n:::\n```python\ncode\n```", 6),
        ('<div class="instructor">\nSECRET\n</div>', 3),
        ("[SECRET]{.instructor}", 3),
        ("# SECRET {.instructor}", 3),
        ("```{.python .instructor}\nSECRET\n```", 3),
        ("\\begin{instructor}\nSECRET\n\\end{instructor}", 3),
        ("<!-- SECRET", 3),
    ],
)
def test_a_doubtful_section_is_refused_at_its_line(build, section, line):
    notes = f"Before\n\n{section}\n\nAfter\n"
    with pytest.raises(InputError, match=rf"notes\.md, line {line}\b"):
        build(notes)
    assert "SECRET" in build(notes, "instructor").render("markdown")


@pytest.mark.parametrize(
    "text",
    [
        "```markdown\n::: instructor\nShown\n:::\n<!-- shown -->\n[a]: b\n[^a]: b\n```",
        "````\n```\n::: instructor\n```\n````",
        "~~~\n:::\n~~~",
        "Write `::: instructor` or `<!--`.",
        "::: instructions\nAsk your instructor.\n:::",
        "::: {.note}\nInstructor: see the syllabus.\n:::",
        "1. One\n\n<!-- -->\n\n1. Two",
        "A note[^1], [a link][To] and 5% of $x$.\n\n[^1]: See [b].\n\n[to]: https://a\n[b]: https://b",
        "[1]: Fisher, The use of multiple measurements",
    ],
)
def test_other_text_is_the_same_in_both_editions(build, text):
    for edition in ("student", "instructor"):
        assert build(text, edition).render("markdown").strip() == text


def test_an_error_after_a_section_names_its_line_in_the_file(build):
    notes = "One\n\n::: instructor\nA\n\nB\n:::\n\n<!-- a\nb -->\n![Plot](missing.png)\n"
    for edition in ("student", "instructor"):
        with pytest.raises(InputError, match="Line 11"):
            build(notes, edition).render()
