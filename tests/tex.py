"""Compile LaTeX as a reader would, and fail on whatever would spoil the page."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

TOLERATED_OVERFLOW_PT = 5


def require(program: str) -> None:
    if not shutil.which(program) and "CI" not in os.environ:
        pytest.skip(f"{program} is not installed")


def pdf_text(pdf: Path) -> str:
    """What the pages show, with a form feed after each."""
    require("pdftotext")
    command = ["pdftotext", "-raw", pdf, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def compile_latex(source: str, folder: Path) -> Path:
    """The PDF of a document, made with xelatex if its first line asks for it, else pdflatex."""
    engine = "xelatex" if "xelatex" in source.partition("\n")[0] else "pdflatex"
    require(engine)
    (folder / "document.tex").write_text(source, encoding="utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "document"]
    run = subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "document.log").read_text(encoding="utf-8", errors="replace")
    assert run.returncode == 0, log[-2000:]
    assert not re.findall(r"Missing character.*", log), re.findall(r"Missing character.*", log)
    overfull = [
        match[0]
        for match in re.finditer(r"Overfull \\[hv]box \(([\d.]+)pt.*", log)
        if float(match[1]) > TOLERATED_OVERFLOW_PT
    ]
    assert not overfull, overfull
    return folder / "document.pdf"


def convert_word(files: dict[str, bytes], folder: Path) -> dict[str, Path]:
    """The PDF that LibreOffice makes of each Word file."""
    require("soffice")
    paths = [folder / f"{name}.docx" for name in files]
    for path in paths:
        path.write_bytes(files[path.stem])
    # With the user's own profile, a LibreOffice that is already open would take over the job.
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *paths]
    subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=300)
    return {path.stem: path.with_suffix(".pdf") for path in paths}
