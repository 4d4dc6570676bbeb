"""A real `stepwise serve` on a free loopback port, and a client for it."""

import json
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

SERVE = [sys.executable, "-m", "stepwise", "serve", "--no-open"]


class Running(NamedTuple):
    url: str
    process: subprocess.Popen


class Answer(NamedTuple):
    status: int
    headers: object
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)


@contextmanager
def running(*arguments, **options):
    command = [*SERVE, "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield Running(re.search(r"http://[\d.:]+", process.stdout.readline())[0], process)
        finally:
            process.send_signal(signal.SIGTERM)


def connect(url):
    return HTTPConnection(urlsplit(url).netloc, timeout=90)


def exchange(connection, path, body=None, headers=None):
    """GET without a body. A mapping is sent as JSON."""
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    response = connection.getresponse()
    return Answer(response.status, response.headers, response.read())


def ask(url, path, body=None, headers=None):
    with closing(connect(url)) as connection:
        return exchange(connection, path, body, headers)
