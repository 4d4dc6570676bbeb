import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("stepwise/**/*.py")
}


def imported_by(node):
    """The modules that the code imports, inside functions too, but not those for types alone."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "this test follows only absolute imports"
        names = (f"{node.module}.{alias.name}" for alias in node.names)
        yield from (name if name in MODULES else node.module for name in names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported_by(child)


def test_no_modules_import_each_other_in_a_circle():
    graph = {name: set(imported_by(ast.parse(path.read_bytes()))) for name, path in MODULES.items()}
    TopologicalSorter(graph).prepare()  # raises a CycleError that lists the circle


def test_an_exact_problem_does_not_load_numpy():
    script = "import sys, stepwise; stepwise.eigen('[2 1; 1 3]').render(); print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()
