"""Work that is spread over cores comes out as on one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2,
    reason="it takes two cores of Linux",
)
MIDTERM = Path(__file__).parents[1] / "worked_examples" / "midterm" / "midterm.en.md"


def written(folder, *arguments, cores):
    command = [sys.executable, "-m", "stepwise", *map(str, arguments), "-o", folder]
    done = subprocess.run(command, preexec_fn=lambda: os.sched_setaffinity(0, cores))
    assert done.returncode in (0, 1)
    return {x.relative_to(folder): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


def assert_alike(folder, *arguments):
    every = os.sched_getaffinity(0)
    on_one = written(folder / "one", *arguments, cores={min(every)})
    assert written(folder / "all", *arguments, cores=every) == on_one
    assert len(on_one) > 20


def test_a_paper(tmp_path):
    assert_alike(tmp_path, "handout", MIDTERM, "--versions", 16)


def test_a_set_and_its_marks_with_a_broken_and_a_missing_work(tmp_path):
    (roster := tmp_path / "class.csv").write_text("\n".join(["id", *map(str, range(1000, 1020))]))
    assert_alike(tmp_path / "set", "generate", "lda", "--roster", roster)
    (works := tmp_path / "works").mkdir()
    for at, path in enumerate(sorted((tmp_path / "set/one/solutions").iterdir())[1:], start=1):
        text = path.read_text("utf-8").replace("7", "8", at % 3)
        (works / f"{1000 + at}.md").write_text("%PDF" if at == 5 else text, "utf-8")
    assert_alike(tmp_path / "marks", "check", tmp_path / "set/one", works)


def test_what_fails_or_dies_in_a_worker_is_done_again():
    script = """if True:
        import os
        from stepwise.core.cores import spread
        parent = os.getpid()
        def job(n):
            if n == 11 and os.getpid() != parent:
                os._exit(1)
            return 1 // (n - 30), os.getpid() == parent
        done = []
        try:
            done.extend(spread(job, range(32)))
        except ZeroDivisionError:
            print(len(done), done[10][1], done[11][1])
    """
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        b"30",
        b"False",
        b"True",
    ]
