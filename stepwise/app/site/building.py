"""Writes the page, the engine and a course's problems into a folder for any static host."""

import json
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from stepwise.app.site.packs import PACKS, engine_files
from stepwise.app.web import endpoints
from stepwise.app.web.fields import as_fields, flattened
from stepwise.app.web.page import EXAMPLE, Site, assets, page
from stepwise.app.web.replies import Job
from stepwise.classroom.homework.folders import require_free
from stepwise.core.language import LANGUAGES, asked_language
from stepwise.core.places import located
from stepwise.documents.cases import solved
from stepwise.reading import problem_file_settings, read_problem_file
from stepwise.reading.files import Files
from stepwise.saving import output
from stepwise.saving.folders import write_folder

_MANIFEST = ".stepwise-site"
_FOLDER = files("stepwise_templates") / "web" / "site"
_FORMATS = tuple(name for name in output.FORMATS if name not in ("pdf", "docx"))


def write_site(problems: Sequence[Path], folder: Path, downloads: Path | None, force: bool) -> int:
    """Return the size of the site in bytes."""
    require_free(folder, force)
    course = list(map(_course_problem, problems))
    site = {f"assets/{name}": content for name, content in assets("worker.js").items()}
    for lang in LANGUAGES:
        links = tuple((title, f"{own or lang}.html#{fields}") for title, own, fields in course)
        site[f"{lang}.html"] = page(lang, Site(links, _FORMATS)).encode()
        site[f"assets/example.{lang}.json"] = json.dumps([*_example_answers(lang)]).encode()
    site["index.html"] = (_FOLDER / "index.html").read_bytes()
    site |= {
        f"assets/{name}": (_FOLDER / name).read_bytes() for name in ("language.js", "engine.js")
    }
    with TemporaryDirectory() as scratch:
        if downloads:
            with output.writing(downloads):
                downloads.mkdir(parents=True, exist_ok=True)
        engine = engine_files(downloads or Path(scratch))
    site |= {f"engine/{name}": content for name, content in engine.items()}
    site["engine/packs.json"] = json.dumps([*PACKS]).encode()
    site["offline.js"] = _service_worker(site)
    write_folder(folder, [{Path(name): content for name, content in site.items()}], _MANIFEST)
    return sum(map(len, site.values()))


def _course_problem(path: Path) -> tuple[str, str | None, str]:
    """Return a problem's title, its language if it states one, and its fields as in a link."""
    settings = problem_file_settings(path)
    with located(path.name):
        problem = solved(read_problem_file(path)).problem
        fields = as_fields(settings, Files(path.parent))
    return problem.title or path.stem, asked_language(settings), urlencode(flattened(fields))


def _example_answers(lang: str) -> Iterator[object]:
    """Yield what the page first asks, with the answers, so that it need not wait for the engine."""
    request = {"problem": {**EXAMPLE, "lang": lang, "figures": True}}
    for endpoint in ("columns", "preview", "derivation", "steps"):
        reply = endpoints.answer(Job(endpoint, json.dumps(request).encode(), lang))
        yield {"endpoint": endpoint, "request": request, "answer": json.loads(reply.content)}


def _service_worker(site: Mapping[str, bytes]) -> bytes:
    """Its text changes with any file of the site, and that is how a browser learns of an update."""
    version = sha256(b"".join(site.values())).hexdigest()[:12]
    head = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps([*site])};\n\n"
    return head.encode() + (_FOLDER / "offline.js").read_bytes()
