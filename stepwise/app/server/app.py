"""The routes, and what is refused before it reaches a worker."""

import asyncio
import re
from collections.abc import Collection
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from stepwise.app.server.pool import Pool
from stepwise.app.web.page import POLICY, assets, page
from stepwise.app.web.replies import Job, Refusal, Reply, no_route
from stepwise.core import limits
from stepwise.core.errors import Message
from stepwise.core.language import asked_language

_ASSETS = assets(transport="server.js")
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def application(pool: Pool, hosts: Collection[str]) -> Starlette:
    """Return the web application. `hosts` are the host names that it accepts, or "*" for any."""

    async def api(request: Request) -> Response:
        client = request.client.host if request.client else ""
        is_from_page = request.headers.get("x-stepwise-refusal") == "body"
        job = Job(request.path_params["endpoint"], b"", _browser_lang(request), is_from_page)
        try:
            if request.headers.get("sec-fetch-site") == "cross-site":
                message = Message("Pages of other sites may not use this server.")
                raise Refusal(message, HTTPStatus.FORBIDDEN)
            with pool.queueing(client):
                job = job._replace(body=await _body(request))
                reply = await pool.answer(job, client, request.is_disconnected)
        except Refusal as refusal:
            reply = refusal.reply(job.lang)
        # Browsers log every 4xx status as an error, so the page asks for refusals without one.
        if is_from_page and reply.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            reply = reply._replace(status=HTTPStatus.OK)
        return _response(reply)

    return Starlette(
        routes=[
            Route("/", _page),
            Route("/assets/{name}", _asset),
            Route("/api/{endpoint}", api, methods=["POST"]),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[*hosts])],
        exception_handlers={HTTPException: _no_route},
    )


def _page(request: Request) -> Response:
    lang = asked_language(request.query_params) or _browser_lang(request)
    return _response(Reply(page(lang).encode(), "text/html"))


def _asset(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _ASSETS:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return _response(Reply(_ASSETS[name], _MEDIA_TYPES[name.rpartition(".")[2]]))


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return _response(no_route(error.status_code).reply(_browser_lang(request)))


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.SENDING_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.REQUEST_BYTES:
                    message = Message(
                        "A request may have at most %(limit)s MB. Use less data, or solve it on "
                        "the command line.",
                        limit=limits.REQUEST_BYTES // 10**6,
                    )
                    raise Refusal(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "data")
    except (TimeoutError, ClientDisconnect):
        message = Message("The request did not arrive in full. Try again.")
        raise Refusal(message, HTTPStatus.REQUEST_TIMEOUT) from None
    return bytes(body)


def _browser_lang(request: Request) -> str:
    """Return the first supported language in the browser's order of preference."""
    accepted = request.headers.get("accept-language", "").lower()
    found = re.search(r"(?:^|,)\s*(?:en|(zh)(-(?:hant|tw|hk|mo))?)\b", accepted)
    return "en" if not found or not found[1] else "zh-Hant" if found[2] else "zh-Hans"


def _response(reply: Reply) -> Response:
    headers = dict(_HEADERS)
    if reply.file_name:
        headers["Content-Disposition"] = f'attachment; filename="{reply.file_name}"'
    return Response(reply.content, reply.status, headers, reply.media_type)
