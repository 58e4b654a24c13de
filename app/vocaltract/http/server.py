"""Running the service."""

import asyncio
import gc
import logging.config
import socket

import uvicorn
from pydantic import ValidationError
from threadpoolctl import threadpool_limits

from vocaltract.errors import VocalTractError
from vocaltract.http.app import create_app
from vocaltract.http.quota import usable_files, usable_memory
from vocaltract.http.running.connections import bounded_protocol
from vocaltract.http.running.exchange import log
from vocaltract.http.running.rehearsal import rehearse
from vocaltract.http.settings import ENV_PREFIX, Settings

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000

# Longer than proxies and browsers keep an idle connection, or one could be closed under a new request.
_KEEP_ALIVE_SECONDS = 75
# Files that are not connections: the event loop's own, and the pages being sent.
_SPARE_FILES = 64


def serve(host: str | None = None, port: int | None = None) -> None:
    """Serves until it is stopped. Whatever keeps it from serving raises `VocalTractError`."""
    settings = _read_settings()
    _configure_logging(settings.log_level.upper())
    # NumPy would start a thread for each of the machine's cores, whatever the container's quota.
    threadpool_limits(1)
    app = create_app(settings)
    asyncio.run(rehearse(app))
    _check_memory(settings)
    files = usable_files()
    config = uvicorn.Config(
        app,
        http=bounded_protocol(settings.client_timeout, max(files - _SPARE_FILES, files // 2)),
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=settings.max_message_bytes,
        ws_per_message_deflate=False,  # Compressing a frame takes longer than computing it.
        # A ping waits behind the frames of a client that reads slowly. `client_timeout` finds dead ones.
        ws_ping_interval=None,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_lame_duck=settings.drain_seconds,
        timeout_graceful_shutdown=settings.shutdown_seconds,
    )
    # A full collection of all that start-up made would stall the live streams.
    gc.freeze()
    with _listen(host or DEFAULT_HOST, DEFAULT_PORT if port is None else port) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # Closing waits for unsent bytes, which a client that has stopped reading never takes.
            milliseconds = min(round(2000 * settings.client_timeout), 2**31 - 1)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
        host, port = listener.getsockname()[:2]
        log.info("Serving on http://%s:%d with %d workers", host, port, settings.worker_count)
        uvicorn.Server(config).run([listener])


def _read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        findings = [f"{ENV_PREFIX}{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors()]
        raise VocalTractError(" ".join(findings)) from None


def _check_memory(settings: Settings) -> None:
    if (needed := settings.memory_needed(settings.worker_count)) > (usable := usable_memory()):
        log.warning(
            "The largest inputs can take %d MiB, but there are %d. Allow more, or lower "
            "VOCALTRACT_MAX_SECONDS, VOCALTRACT_MAX_VIDEO_FRAMES and VOCALTRACT_QUEUE_BYTES.",
            needed >> 20,
            usable >> 20,
        )


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise VocalTractError(f"Cannot listen: {error.strerror}. Choose another --host or --port.") from error


def _configure_logging(level: str) -> None:
    """Other libraries' logs and warnings are dropped: parsers quote what they could not parse."""
    logging.captureWarnings(True)
    logging.config.dictConfig(
        {
            "version": 1,
            "disable_existing_loggers": False,
            "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(message)s"}},
            "handlers": {
                "stderr": {"class": "logging.StreamHandler", "formatter": "line"},
                "nowhere": {"class": "logging.NullHandler"},
            },
            "root": {"handlers": ["nowhere"]},
            "loggers": {
                "vocaltract": {"handlers": ["stderr"], "level": level},
                # Below this level, uvicorn logs a WebSocket's query string.
                "uvicorn": {"handlers": ["stderr"], "level": "WARNING"},
            },
        }
    )
