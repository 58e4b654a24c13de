"""The service's settings. Each is read from the environment variable `VOCALTRACT_<NAME>`."""

import math
import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from vocaltract.http.quota import usable_cores, usable_memory
from vocaltract.limits import Limits
from vocaltract.model_folder.graphs import DEFAULT_RUNTIME, Runtime

ENV_PREFIX = "VOCALTRACT_"

# Resident memory as measured, with some to spare: when idle, and what the longest inputs add to a worker.
_IDLE_BYTES, _BYTES_A_SECOND, _BYTES_A_FRAME = 256 << 20, 1200 << 10, 40 << 10

_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[^/?#*\s]+")
_DEFAULT_PORT = re.compile(r"^(http://.+):80$|^(https://.+):443$")


class Settings(BaseSettings, Limits):
    """The limits on one input, and what only a server needs."""

    model_config = SettingsConfigDict(env_prefix=ENV_PREFIX, frozen=True, hide_input_in_errors=True)

    models_dir: Path | None = Field(None, description="A further folder of model folders.")
    provider: str = Field(DEFAULT_RUNTIME.provider, description="ONNX Runtime's execution provider.")
    threads: int = Field(DEFAULT_RUNTIME.threads, gt=0, description="Threads that run one graph.")
    workers: int | None = Field(
        None, gt=0, description="Requests computed at once. Unset: as many as the cores and the memory allow."
    )
    queue_size: int = Field(64, ge=0, description="Requests that may wait for a worker.")
    queue_bytes: int = Field(
        256 << 20, gt=0, description="Bytes of uploads and unsent replies held at once, over all requests."
    )
    client_timeout: float = Field(
        60, gt=0, description="Seconds for which a client may send nothing, or read nothing."
    )
    max_streams: int = Field(32, gt=0, description="Open `/stream` connections.")
    max_message_bytes: int = Field(4 << 20, gt=0, description="Bytes in one `/stream` message.")
    allowed_origins: Annotated[list[str], NoDecode] = Field(
        [], description="Origins of other sites whose pages may call the service, with commas between."
    )
    api_key: SecretStr | None = Field(None, min_length=1, description="If set, callers must present it.")
    token_seconds: int = Field(900, gt=0, description="Seconds for which a browser's token is valid.")
    drain_seconds: int = Field(
        0, ge=0, description="Seconds after SIGTERM in which new requests are still taken."
    )
    shutdown_seconds: int = Field(25, gt=0, description="Seconds that requests then get to finish.")
    log_level: Literal["info", "warning", "error"] = Field(
        "info", description="`info` logs a line for each request."
    )

    @field_validator("allowed_origins", mode="before")
    @classmethod
    def _as_browsers_send_them(cls, value: str | list[str]) -> list[str]:
        written = re.findall(r"[^,\s]+", value) if isinstance(value, str) else value
        origins = [_DEFAULT_PORT.sub(r"\1\2", origin.lower().rstrip("/")) for origin in written]
        for origin in origins:
            if not _ORIGIN.fullmatch(origin):
                raise ValueError(
                    f"{origin} is not an origin. Write each as https://app.example, with commas between"
                )
        return origins

    @property
    def runtime(self) -> Runtime:
        return Runtime(self.threads, self.provider)

    @property
    def worker_count(self) -> int:
        fitting = (usable_memory() - self.memory_needed(0)) // (self.memory_needed(1) - self.memory_needed(0))
        return self.workers or max(1, min(usable_cores() // self.threads, fitting))

    def memory_needed(self, workers: int) -> int:
        """Bytes, with the queue full and every worker on the largest input that the limits admit."""
        largest = max(self.max_seconds * _BYTES_A_SECOND, self.max_video_frames * _BYTES_A_FRAME)
        return _IDLE_BYTES + max(self.queue_bytes, self.max_bytes) + workers * math.ceil(largest)
