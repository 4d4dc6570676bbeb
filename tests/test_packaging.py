import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SETUP = PYPROJECT["tool"]["setuptools"]


def test_every_package_is_shipped():
    folders = (path.parent.relative_to(ROOT) for path in ROOT.glob("stepwise/**/__init__.py"))
    assert {".".join(folder.parts) for folder in folders} <= set(SETUP["packages"])


def test_every_template_and_asset_is_shipped():
    templates = ROOT / "templates"
    patterns = SETUP["package-data"]["stepwise_templates"]
    shipped = {path for pattern in patterns for path in templates.glob(pattern)}
    files = {path for path in templates.rglob("*") if path.is_file()}
    assert {path for path in files - shipped if path.suffix not in (".py", ".pyc")} == set()


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def distribution_in(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_every_import_is_a_dependency_that_users_get():
    project, providers = PYPROJECT["project"], packages_distributions()
    extras = project["optional-dependencies"]
    requirements = (
        *project["dependencies"],
        *(r for name in ("documents", "images", "matlab") for r in extras[name]),
    )
    declared = set(map(distribution_in, requirements))
    imported = {name for path in ROOT.glob("stepwise/**/*.py") for name in imported_by(path)}
    for name in imported - sys.stdlib_module_names - {"stepwise"}:
        assert declared.intersection(map(distribution_in, providers[name])), name
