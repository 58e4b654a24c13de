"""Everything that the routes share: settings, loaded models, workers and metrics."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from vocaltract.http.replies.json_pieces import text_table
from vocaltract.http.replies.shapes import MM_DECIMALS
from vocaltract.http.running.live_batcher import LiveBatcher
from vocaltract.http.running.memory import Memory
from vocaltract.http.running.metrics import Metrics
from vocaltract.http.running.work_queue import WorkQueue
from vocaltract.http.settings import Settings
from vocaltract.inversion.live import LiveModel, LiveStream
from vocaltract.inverter import Inverter
from vocaltract.model_folder.catalogue import Catalogue
from vocaltract.mri.classifier import VcvModel


class Service:
    """Loads and runs every model at once, so that a damaged one stops start-up and no request waits."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.catalogue = Catalogue(settings.models_dir)
        self.cards = {name: self.catalogue.card(name) for name in self.catalogue.manifests}
        self.inverter = Inverter(self.catalogue, settings, settings.runtime)
        self._live_models: dict[str, LiveModel] = {}
        self._vcv_models: dict[str, VcvModel] = {}
        self._warm_up()

        self.queue = WorkQueue(settings.worker_count, settings.queue_size)
        self.memory = Memory(settings.queue_bytes, settings.client_timeout)
        self.batcher = LiveBatcher()
        self.streams = 0
        self.metrics = Metrics()
        self.metrics.jobs.set_function(lambda: self.queue.jobs)
        self.metrics.held_bytes.set_function(lambda: self.memory.held_bytes)
        self.metrics.streams.set_function(lambda: self.streams)

    def live_model(self, name: str) -> LiveModel:
        if name not in self._live_models:
            self._live_models[name] = LiveModel(self.inverter.model(name))
        return self._live_models[name]

    def vcv_model(self, name: str) -> VcvModel:
        if name not in self._vcv_models:
            folder = self.catalogue.folder(name, "vcv")
            self._vcv_models[name] = VcvModel(folder, self.settings, self.settings.runtime)
        return self._vcv_models[name]

    def close(self) -> None:
        self.queue.close()
        self.batcher.close()

    def _warm_up(self) -> None:
        self.inverter.warm_up()
        for name, manifest in self.catalogue.manifests.items():
            if manifest.task == "vcv":
                self.vcv_model(name)
            elif manifest.task == "inversion" and manifest.live:
                stream = LiveStream(self.live_model(name), 48_000)
                stream.feed(bytes(9600))
                stream.end()
                stream.live.advance([stream])
        for width in (6, 7):
            text_table(MM_DECIMALS, width=width)


async def _current_service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


CurrentService = Annotated[Service, Depends(_current_service)]
