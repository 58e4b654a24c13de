"""Builds the models that `vocaltract` serves."""

# Before anything here can import ONNX Runtime, since this turns its telemetry off.
import vocaltract  # noqa: F401
