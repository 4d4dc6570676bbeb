import csv
import json
import re
import subprocess
import sys
import tomllib
from functools import cache

import messages
import pytest
from click.testing import CliRunner

import stepwise
from stepwise.app.cli import stepwise as command
from stepwise.core import language

CHINESE = pytest.mark.parametrize("lang", messages.TRANSLATED)
EXAMPLES = sorted((messages.ROOT / "worked_examples").glob("*.toml"))
PCA = {"method": "pca", "data": "[-1 -1 0 2 0; -2 0 0 1 1]", "samples": "columns", "components": 1}
WRONG_WORK = "mean = (0, 0)\nC = [6 4; 4 6]\nλ1 = 10\nλ2 = 3\ne1 = (1, 1)\n甲 = 3\n"

# English, Simplified, Traditional. A translation of the first has the term of its own script.
TERMS = [
    ("covariance matri", "协方差矩阵", "共變異數矩陣"),
    ("eigenvector", "向量", "向量"),
    ("within-class scatter", "类内散度矩阵", "類內散布矩陣"),
    ("between-class scatter", "类间散度矩阵", "類間散布矩陣"),
    ("standard deviation", "标准差", "標準差"),
    ("threshold lies", "阈值", "門檻值"),
    (" rows?(?! of gray)", "行", "列"),
    (" columns?", "列", "[行欄]"),
]
FOREIGN = {
    "zh-Hans": "[徵陣數變異類樣線誤題為個這與軸檔欄「」]|资料|机率|反矩阵|变异数",
    "zh-Hant": "[征阵数变异类样线误题为个这与轴档栏后“”]|協方差|散度|數據|概率|逆矩陣|閾值|默認",
}
# Names of people and programs, and what the user types.
LATIN = {
    *("Eckart", "Young", "Frobenius"),
    *("Fisher", "Gram", "Schmidt", "Karhunen", "Rayleigh", "PCA", "LDA", "Stepwise", "sqrt"),
    *("scikit", "learn", "KernelPCA", "LinearDiscriminantAnalysis", "StandardScaler"),
    *("transform", "predict", "gamma"),
}

sources = cache(messages.extract)


@cache
def pairs(lang):
    entries = messages.load(lang).translated_entries()
    return [(entry.msgid_plural or entry.msgid, messages.translation(entry)) for entry in entries]


def english_in(document, own=""):
    """The Latin words outside formulas, apart from those of the user's `own` input."""
    prose = re.sub(r"(?s)```math.*?```|\$\$.*?\$\$|\$.*?\$|\]\(.*?\)", " ", document)
    words = set(re.findall(r"[A-Za-z_]{3,}", prose.replace("\\", "")))
    return {word for word in words - LATIN if "_" not in word and word not in own}


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


def problem_file(folder, **settings):
    path = folder / "题.toml"
    lines = (f"{name} = {json.dumps(value)}\n" for name, value in (PCA | settings).items())
    path.write_text("".join(lines), "utf-8")
    return path


@CHINESE
def test_the_catalog_translates_exactly_the_messages_of_the_source(lang):
    catalog = messages.load(lang)
    translated = {(entry.msgid, entry.msgid_plural) for entry in catalog.translated_entries()}
    marked = {(source.text, source.plural) for source in sources().values()}
    assert not marked - translated, "untranslated or fuzzy: see docs/languages.md"
    assert not translated - marked, "obsolete: run templates/locale/messages.py update"
    assert [entry.msgid for entry in catalog] == sorted(sources())


@CHINESE
@pytest.mark.parametrize("part", [r"%\(\w+\)\w|%%|%", r"\$[^$]*\$", r"(?<!-)--[a-z][a-z-]*"])
def test_placeholders_formulas_and_flags_are_those_of_the_english(lang, part):
    def parts(text):
        return set(re.findall(part, text))

    assert [pair for pair in pairs(lang) if parts(pair[0]) != parts(pair[1])] == []


@CHINESE
def test_each_script_has_its_own_terms_and_punctuation(lang):
    foreign = rf"{FOREIGN[lang]}|[一-鿿][,;?!]|[一-鿿]\.(?: |$)"
    assert [text for _, text in pairs(lang) if re.search(foreign, text)] == []
    for english, *terms in TERMS:
        term = terms[messages.TRANSLATED.index(lang)]
        uses = [
            pair for pair in pairs(lang) if re.search(f"(?i){english}(?![a-z]*;|[)_])", pair[0])
        ]
        assert uses
        assert [pair for pair in uses if not re.search(f"{term}|--|columns", pair[1])] == []


@CHINESE
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_no_english_is_left_in_a_solution_a_key_or_a_sheet(lang, path):
    settings = tomllib.loads(path.read_text("utf-8"))
    own = str([settings.get(key) for key in ("data", "labels", "new")])
    solution = stepwise.solve(path, lang=lang, title="题", theory=True, figures=True, detail="full")
    for document in (solution, stepwise.marking_key(solution), stepwise.answer_sheet(solution)):
        assert english_in(document.render("markdown"), own) == set()


@CHINESE
def test_no_english_is_left_in_what_a_class_gets(lang, tmp_path):
    works = tmp_path / "作业"
    works.mkdir()
    for name, text in {"甲": WRONG_WORK, "乙": "λ1 = 2", "丙": ""}.items():
        (works / name).write_text(text, "utf-8")
    problem = problem_file(tmp_path, lang=lang)
    stepwise.check(problem, works).save_folder(tmp_path / "marks")
    files = sorted((tmp_path / "marks").rglob("*.[mc][ds]*"))
    assert len(files) == 7
    own = "toml lambda eta Xhat mse"  # the names that a work may give to steps
    assert {file.name: english_in(file.read_text("utf-8"), own) for file in files} == {
        file.name: set() for file in files
    }
    with (tmp_path / "marks/gradebook.csv").open(encoding="utf-8-sig") as file:
        row = next(row for row in csv.DictReader(file) if "乙" in row.values())
    assert row["得分率"] == "0.1111"  # one of the nine usual marks


@CHINESE
def test_a_chinese_answer_sheet_is_read_back(lang):
    sheet = stepwise.answer_sheet(PCA, lang=lang).render()
    report = stepwise.check(PCA, sheet.replace("eigenvalues =", "eigenvalues = 2, 2/5"), lang=lang)
    assert [(f.quantity, f.verdict) for f in report.findings] == [("eigenvalues", "correct")]


@pytest.mark.parametrize(
    ("lang", "place"), [("en", "Column 3."), ("zh-Hans", "第 3 列，"), ("zh-Hant", "第 3 欄，")]
)
def test_a_spreadsheets_cell_is_called_a_column(lang, place, tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("name,λ1,λ2\n甲,2,7\n", "utf-8")
    text = stepwise.check(PCA, path, lang=lang).render("markdown")
    assert f"### {place}" in text.replace("\\", "")
    assert not re.search(r"(?i)line \d|第 \d 行", text)


def test_a_refusal_is_in_the_language_of_the_option_with_its_nested_parts():
    result = run("pca", "(1, 2), (3, 5)", "--digits", "x", "--lang", "ZH_hant")
    assert result.exit_code == 2
    assert result.stderr.startswith("錯誤：digits：「x」不是數。")


@pytest.mark.parametrize("fault", ["nonsense = 1", "title = [", "digits = -1", "ridge = 1"])
def test_a_faulty_problem_file_is_refused_in_its_own_language(fault, tmp_path):
    path = problem_file(tmp_path, lang="zh-Hans")
    path.write_text(f"{fault}\n{path.read_text('utf-8')}", "utf-8")
    assert run("solve", path).stderr.startswith("错误：")
    assert run("solve", path, "--lang", "en").stderr.startswith("Error: ")
    with pytest.raises(stepwise.InputError, match="。"):
        stepwise.check(path, "λ1 = 2")


def test_faulty_notes_are_refused_in_their_own_language(tmp_path):
    path = tmp_path / "notes.md"
    path.write_text("---\nlang: zh-Hant\n---\n\n```stepwise nonsense\n```\n")
    assert run("handout", path).stderr.startswith("錯誤：notes.md 第 5 行：")


def test_python_calls_are_refused_in_their_language(tmp_path):
    with pytest.raises(stepwise.InputError, match="不是數"):
        stepwise.pca("(1, 2), (3, 5)", digits="x", lang="zh-Hant")
    with pytest.raises(stepwise.InputError, match="无法识别键"):
        stepwise.solve(problem_file(tmp_path, lang="zh-Hans", nonsense=1))
    with pytest.raises(stepwise.InputError, match="找不到檔案"):
        stepwise.handout(tmp_path / "notes.md", lang="zh-Hant")
    with pytest.raises(stepwise.InputError, match="无法写入"):
        stepwise.solve(PCA, lang="zh-Hans").save(tmp_path / "no/a.md")


@pytest.mark.parametrize(
    "refused",
    [
        lambda report, work: report.save(work),
        lambda report, work: report.save_folder(work.parent / "marks", "npy"),
    ],
)
def test_a_report_is_refused_in_its_language(tmp_path, refused):
    work = tmp_path / "work.txt"
    work.write_text(WRONG_WORK, "utf-8")
    with pytest.raises(stepwise.InputError, match="。"):
        refused(stepwise.check(PCA, work, lang="zh-Hans"), work)


def test_an_array_is_refused_in_the_problems_language():
    with pytest.raises(stepwise.InputError, match="。"):
        stepwise.eigen("[2 1; 1 2]", lang="zh-Hant").to_bytes("npy")


def test_a_work_is_refused_in_the_language_of_the_problem_that_it_names(tmp_path):
    name = problem_file(tmp_path, lang="zh-Hans").name
    with pytest.raises(stepwise.InputError, match="。"):
        stepwise.check(tmp_path, f"problem = {name}\n")


def test_the_systems_reason_is_translated(tmp_path):
    result = run("solve", problem_file(tmp_path, lang="zh-Hans"), "-o", tmp_path / "no/a.md")
    assert result.stderr.endswith("：没有这个文件或文件夹。\n")


def test_english_loads_no_catalog():
    code = (
        "import sys, stepwise; stepwise.eigen('[2 1; 1 2]').render(); print('polib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_script_lists_a_new_message_and_takes_in_its_translation(tmp_path, monkeypatch):
    text = r"Take $\bar{x}'$ of %(name)s."
    (tmp_path / "stepwise").mkdir()
    (tmp_path / "stepwise/new.py").write_text(f"Message({text!r}, name=1)")
    for lang in messages.TRANSLATED:
        (tmp_path / lang).write_bytes(language.catalog_path(lang).read_bytes())
    monkeypatch.setattr(messages, "ROOT", tmp_path)
    monkeypatch.setattr(messages, "catalog_path", tmp_path.joinpath)

    todo = CliRunner().invoke(messages.main, ["todo"]).stdout
    assert tomllib.loads(todo) == {"message": [{"en": text, "zh-Hans": "", "zh-Hant": ""}]}
    filled = todo.replace("zh-Hans = ''", "zh-Hans = '取'")
    result = CliRunner().invoke(messages.main, ["update", "-"], input=filled)
    assert "zh-Hant: 1 messages, 1 untranslated" in result.stdout
    assert [(entry.msgid, entry.msgstr) for entry in messages.load("zh-Hans")] == [(text, "取")]
