import json
import os
import signal
import subprocess
import sys
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import pytest
from classroom import bulky_problem, heavy_problem
from serving import SERVE, ask, connect, exchange, running

from stepwise.core import limits
from stepwise.core.registry import METHODS, OPTIONS, methods_with
from stepwise.reading.problems.settings import keys_of

EXAMPLE = {"method": "pca", "data": "(1, 2), (3, 5), (4, 4)"}
ODD_VALUES = [
    *(None, True, -1, 0, 10**300, 1e308, "", "1e999999999", "9^9^9^9", "\0", "a" * 5000),
    *([], [[]], [None], [[[1]]], [1, [2]], [{}], [{"a": 1}, 2], {}, {"a": {}}, {"a": [1], "b": 2}),
]

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")


def descendants(pid):
    children = [
        int(child)
        for listed in Path(f"/proc/{pid}/task").glob("*/children")
        for child in listed.read_text().split()
    ]
    return [each for child in children for each in (child, *descendants(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def all_end(pids):
    for _ in range(300):
        if not any(map(is_running, pids)):
            return True
        time.sleep(0.1)
    return False


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b"null", b"\xff\xfe\xfd", b'{"data": NaN}', b'{"title": "\\ud800"}'),
        pytest.param(b"[" * 100_000, id="deep"),
        pytest.param(b'{"digits": ' + b"9" * 100_000 + b"}", id="long"),
    ],
)
def test_malformed_json(server, body):
    answer = ask(server, "/api/solve", body)
    assert answer.status == 400
    assert answer.json["error"].startswith("The request cannot be read.")


def odd_requests():
    for value in ODD_VALUES:
        for key in keys_of():
            method = methods_with(key)[0] if key in OPTIONS else "pca"
            yield "solve", {"method": method, "data": "(0, 1), (2, 0) | (3, 4), (5, 4)", key: value}
        for key, method in {k: name for name in METHODS for k in METHODS[name].givens}.items():
            yield "solve", {"method": method, "given": {key: value}}
        for method in METHODS:
            yield "preview", {"problem": {"method": method, "data": value}}
        for key in ("symbols", "weights"):
            yield "steps", {"problem": EXAMPLE | {key: {"mean": value}}}
        yield "check", {"problem": EXAMPLE, "answers": {"mean": value}}
        for endpoint, request in {
            "download": {"problem": EXAMPLE, "format": "latex", "fragment": True},
            "read": {"problem": EXAMPLE, "key": "mean", "text": "1, 2"},
            "check": {"problem": EXAMPLE, "answers": {}, "hint": "why"},
            "practice": {"method": "eigen", "seed": 1, "lang": "en"},
            "upload": {"name": "a.xlsx", "base64": "AAAA", "lang": "en"},
        }.items():
            yield from ((endpoint, request | {key: value}) for key in request)


def test_wrong_types_and_huge_numbers_get_a_short_refusal(server):
    with closing(connect(server)) as connection:
        answers = [(r, exchange(connection, f"/api/{name}", r)) for name, r in odd_requests()]
    assert [request for request, answer in answers if answer.status not in (200, 400)] == []
    assert max(len(answer.json["error"]) for _, answer in answers if answer.status == 400) < 400


def test_no_key_names_a_file(server, tmp_path):
    """A file that exists gets the same answer as one that does not."""
    table, labels, folder = tmp_path / "table.csv", tmp_path / "labels", tmp_path / "own"
    changes = [
        *({"data": None, key: str(table)} for key in ("Data", "data_file", "DATA-FILE", "ｄata")),
        *({key: value} for key in ("new", "NEW") for value in (str(table), [str(table)])),
        *({"data": None, key: {"Covariance": str(table)}} for key in ("given", "Given")),
        *({key: str(folder)} for key in ("templates", " Templates ", "Data", "new")),
        {"labels": str(labels)},
        {"allow_files": True},
    ]

    def answers():
        problems = [EXAMPLE | {"samples": "rows"} | change for change in changes]
        return [
            (answer.status, answer.json)
            for problem in problems
            for name in ("solve", "preview", "derivation", "steps")
            for answer in [
                ask(server, f"/api/{name}", problem if name == "solve" else {"problem": problem})
            ]
        ]

    before = answers()
    table.write_text("2,1\n1,2\n")
    labels.write_text("a\nb\nb\n")
    folder.mkdir()
    assert answers() == before
    assert {status for status, _ in before} == {400}


@pytest.mark.parametrize("setting", ['data_file = "a.csv"', 'Templates = "."'])
def test_an_uploaded_problem_names_no_file(server, setting):
    request = {"name": "a.toml", "base64": b64encode(setting.encode()).decode()}
    assert ask(server, "/api/upload", request).status == 400


@pytest.mark.parametrize("path", ["/assets/..%2Fpage.jinja", "/assets/page.jinja", "/x"])
def test_only_listed_assets_are_served(server, path):
    assert ask(server, path).status == 404


def test_size_is_counted_while_reading(server):
    body = json.dumps(EXAMPLE).encode().ljust(limits.REQUEST_BYTES)
    assert ask(server, "/api/solve", body).status == 200
    assert ask(server, "/api/solve", body + b" ").status == 413
    assert ask(server, "/api/solve", iter([body, b" "])).status == 413  # chunked, with no length


def test_foreign_hosts_and_sites_are_refused(server):
    hosts = {"localhost:1": 200, "[::1]:1": 200, "a.example": 400, "localhost.a.example": 400}
    assert {host: ask(server, "/", headers={"Host": host}).status for host in hosts} == hosts
    assert ask(server, "/api/solve", EXAMPLE, {"Sec-Fetch-Site": "cross-site"}).status == 403


def test_user_text_stays_text(server):
    text = "<img src=x onerror=f()></figure>$\\underline{x}$<<1>>"
    data = f"{text}1,b,c\n1,2,{text}\n2,1,{text}\n4,5,z\n6,5,z\n"
    problem = {"method": "lda", "data": data, "label_column": "c", "title": text, "new": "(1, 1)"}
    request = {"problem": problem, "answers": {"class_means": text, "new_class": text}}
    for endpoint in ("preview", "derivation", "steps", "check"):
        answer = ask(server, f"/api/{endpoint}", request).json
        answer.pop("plane", None)  # it has names, and no HTML
        for step in answer["steps"] if endpoint == "steps" else ():
            del step["example"]  # a placeholder is text
        content = json.dumps(answer)
        assert "&lt;img" in content
        assert "<img" not in content
        assert "wrong-entry" not in content


def test_a_busy_port_gets_a_short_message(server):
    port = server.rpartition(":")[2]
    done = subprocess.run([*SERVE, "--port", port], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert done.stderr == f"Error: Port {port} is in use. Choose another with --port.\n"


@needs_proc
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_stopping_is_quiet_and_leaves_nothing_behind(ending, tmp_path):
    options = {"stderr": subprocess.PIPE, "env": os.environ | {"TMPDIR": str(tmp_path)}}
    with (
        ThreadPoolExecutor() as threads,
        running("--time-limit", "600", start_new_session=True, **options) as (url, process),
    ):
        assert ask(url, "/api/solve", {"method": "private"}).status == 400
        pending = [threads.submit(ask, url, "/api/solve", heavy_problem()) for _ in range(5)]
        assert not wait(pending, timeout=2).done
        started = descendants(process.pid)
        os.killpg(process.pid, ending)
        assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 0
    assert len(started) > 2
    assert all_end(started)
    assert {path.suffix for path in tmp_path.glob("*/*")} <= {".cache"}  # compiled templates
    assert not list(tmp_path.glob("stepwise-*"))


@needs_proc
def test_dead_workers_are_replaced():
    with running() as (url, process):
        workers = [each for child in descendants(process.pid) for each in descendants(child)]
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
        while any(Path(f"/proc/{pid}").exists() for pid in workers):
            time.sleep(0.1)
        assert ask(url, "/api/solve", EXAMPLE).status == 200


@needs_proc
def test_a_problem_that_outgrows_the_memory_limit_is_refused():
    with running("--time-limit", "600") as server:
        refused = ask(server.url, "/api/solve", bulky_problem())
        assert (refused.status, refused.json["field"]) == (422, "data")
        assert "more memory" in refused.json["error"]
        assert ask(server.url, "/api/solve", EXAMPLE).status == 200
