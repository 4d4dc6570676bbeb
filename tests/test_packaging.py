import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]


def test_every_package_is_shipped():
    folders = (path.parent.relative_to(ROOT) for path in ROOT.glob("stepwise/**/__init__.py"))
    assert {".".join(folder.parts) for folder in folders} <= set(SETUP["packages"])


def test_every_template_and_asset_is_shipped():
    templates = ROOT / "templates"
    patterns = SETUP["package-data"]["stepwise_templates"]
    shipped = {path for pattern in patterns for path in templates.glob(pattern)}
    files = {path for path in templates.rglob("*") if path.is_file()}
    assert {path for path in files - shipped if path.suffix not in (".py", ".pyc")} == set()
