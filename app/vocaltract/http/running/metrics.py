"""Prometheus metrics. Labels come from fixed sets, never from what a client sent."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "vocaltract_requests_total", "Requests answered.", ["route", "status"], registry=registry
        )
        self.request_seconds = Histogram(
            "vocaltract_request_seconds", "Time to answer.", ["route"], buckets=_SECONDS, registry=registry
        )
        self.jobs = Gauge("vocaltract_jobs", "Requests being computed or waiting.", registry=registry)
        self.held_bytes = Gauge("vocaltract_held_bytes", "Uploads and unsent replies.", registry=registry)
        self.streams = Gauge("vocaltract_streams", "Open live streams.", registry=registry)
