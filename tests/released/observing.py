"""What Stepwise makes of stored files, seen through its public interfaces alone.

`python tests/released/observing.py FOLDER` writes the folder's records.json. Run it with the
release that made the files, and never to make a failing test pass.
"""

import json
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import stepwise

# The left sides of the results that are read back from a handout.
RESULT = r"\\lambda_\d|e_\d|\\alpha_\d|y|w|w_0|R|\\Sigma"


def results_in(solution):
    """Each result in a solution's JSON: exact, or in decimals where it has no closed form."""

    def value(result):
        if isinstance(result, list):
            return result
        return result["decimal" if "None" in str(result["exact"]) else "exact"]

    return {name: value(result) for name, result in solution["results"].items()}


def solved(problem):
    return results_in(json.loads(stepwise.solve(problem).render("json")))


def marked(problems, work):
    """The marks and verdicts of each work in a file."""
    return [
        {
            **{key: each[key] for key in ("student", "problem", "score", "first_error")},
            "marks": {key: [m["earned"], m["out_of"]] for key, m in each["marks"].items()},
            "verdicts": [f"{f['line']} {f['quantity']} {f['verdict']}" for f in each["findings"]],
        }
        for each in json.loads(stepwise.check(problems, work).render("json"))["works"]
    ]


def printed(notes, edition):
    """For each title of a handout, the exact results under it and the number of its figures."""
    text = stepwise.handout(notes, edition=edition).render("markdown")
    parts = re.split(r"(?m)^# (.*)", text)
    return {
        title: {"figures": part.count("!["), **dict(_statements(part))}
        for title, part in zip(parts[1::2], parts[2::2], strict=True)
    }


def _statements(markdown):
    for display in re.findall(r"(?s)\$\$(.*?)\$\$", markdown):
        for statement in re.split(
            r"\\qquad", re.sub(r"\s|\\(?:begin|end)\{aligned\}", "", display)
        ):
            name, *sides = re.split(r"(?:\\\\)?&?=", statement.partition(r"\approx")[0])
            if sides and re.fullmatch(RESULT, name) and not re.search(r"_|mathsf", sides[-1]):
                yield name, sides[-1].rstrip("\\&")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


def opened(browser, address):
    """The flow that a link opens, and the problem that the page then sends to the server."""
    with browser.new_context(locale="en") as context:
        page = context.new_page()
        with page.expect_request(re.compile("/api/(derivation|steps)$")) as request:
            page.goto(address)
        shown = page.locator("[data-state=ready]:is(#solve, #check, #practice)")
        return shown.get_attribute("id"), request.value.post_data_json["problem"]


def problems_of(folder, work):
    """The set, or the folder of problem files, that a returned work answers."""
    name = Path(work).parent.name
    return folder / name if name == "problems" else folder / "sets" / name


def stored(folder, pattern):
    return sorted(path.relative_to(folder).as_posix() for path in folder.glob(pattern))


def record(folder):
    sys.path.append(str(Path(__file__).resolve().parents[1]))
    from serving import ask, running

    links = {}
    with running(cwd=folder) as server, chromium() as browser:
        for name, address in json.loads((folder / "links.json").read_bytes()).items():
            flow, problem = opened(browser, server.url + address)
            results = results_in(ask(server.url, "/api/solve", problem).json)
            links[name] = {"flow": flow, "problem": problem, "results": results}
    records = {
        "problems": {name: solved(folder / name) for name in stored(folder, "**/problems/*.toml")},
        "works": {
            name: marked(problems_of(folder, name), folder / name)
            for name in stored(folder, "returned/*/*")
        },
        "notes": {
            name: {each: printed(folder / name, each) for each in ("instructor", "student")}
            for name in stored(folder, "notes/*.md")
        },
        "links": links,
    }
    groups = (f'"{kind}": {{\n{_a_line_each(group)}\n}}' for kind, group in records.items())
    (folder / "records.json").write_text("{\n" + ",\n".join(groups) + "\n}\n", encoding="utf-8")


def _a_line_each(group):
    return ",\n".join(
        f'"{name}": {json.dumps(value, ensure_ascii=False, separators=",:")}'
        for name, value in group.items()
    )


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
