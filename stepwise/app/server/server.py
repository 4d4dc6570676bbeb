"""Opens the port, and runs the server until it is interrupted."""

import errno
import signal
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from ipaddress import ip_address

import uvicorn

from stepwise.app.server.app import application
from stepwise.app.server.pool import Pool
from stepwise.core.errors import InputError


def serve(host: str, port: int, seconds: int, on_ready: Callable[[str], None]) -> None:
    """Run until interrupted. `on_ready` is given the page's address."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        _listening(host, port) as listener,
        closing(Pool(seconds)) as pool,
    ):
        bound, port = listener.getsockname()[:2]
        address = ip_address(bound)
        name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        # On loopback, any other host name would be DNS rebinding by a foreign site.
        hosts = {name, "localhost", "127.0.0.1", "[::1]"} if address.is_loopback else {"*"}
        config = uvicorn.Config(
            application(pool, hosts),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            server_header=False,
        )
        _Server(config, pool, lambda: on_ready(f"http://{name}:{port}/")).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, pool: Pool, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._pool, self._on_ready = pool, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stop at once, without waiting for running jobs or open connections."""
        self._pool.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                "Port %(port)s is in use. Choose another with --port.", port=port
            ) from None
        raise InputError(
            "The server cannot listen on %(host)s, port %(port)s. Check --host and --port.",
            host=host,
            port=port,
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
