"""Answers a job in a worker. Every error becomes a refusal."""

import logging
import re
import traceback
from collections.abc import Callable
from http import HTTPStatus

from stepwise.app.web import columns, plane, solving, tutoring, uploads, write_ups
from stepwise.app.web.refusals import in_page_words
from stepwise.app.web.replies import Job, Refusal, Reply, no_route, out_of_memory
from stepwise.app.web.requests import Request, parse
from stepwise.core.errors import InputError, Message
from stepwise.core.registry import RESULTS
from stepwise.reading.problems.settings import keys_of
from stepwise.syntax.expressions import too_deep

ENDPOINTS: dict[str, Callable[[Request], Reply]] = {
    "solve": solving.solve,
    "preview": solving.preview,
    "derivation": solving.derivation,
    "download": solving.download,
    "practice": solving.practice,
    "remedy": solving.remedy,
    "columns": columns.columns,
    "move": plane.move,
    "upload": uploads.upload,
    "steps": tutoring.steps,
    "read": tutoring.read,
    "check": tutoring.check,
    "working": tutoring.working,
    "document": write_ups.document,
    "mark": write_ups.mark,
}

logging.getLogger("stepwise.notes").disabled = True  # they quote the request


def answer(job: Job) -> Reply:
    try:
        if job.endpoint not in ENDPOINTS:
            raise no_route(HTTPStatus.NOT_FOUND)
        return ENDPOINTS[job.endpoint](parse(job.body))
    except Exception as error:
        refusal = _refusal(error)
        words = in_page_words(refusal.message, job.lang) if job.is_from_page else None
        return refusal.reply(job.lang, words)


def _refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case InputError():
            return Refusal(error.message, field=_field(error.message))
        case RecursionError():
            return Refusal(too_deep().message)
        case MemoryError():
            return out_of_memory()
    # The error's own text may quote the request, so only its type and place are logged.
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s%s", place, type(error).__name__)
    message = Message("Stepwise failed on this request. Try it on the command line.")
    return Refusal(message, HTTPStatus.UNPROCESSABLE_ENTITY)


def _field(message: Message) -> str:
    """Return the form field at fault. In English, a refusal of a setting begins with its name."""
    name = re.split(r"\W", str(message), maxsplit=1)[0]
    return name if name in keys_of() else "given" if name in (*RESULTS, "class_sizes") else "data"
