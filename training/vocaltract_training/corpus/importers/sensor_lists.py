"""Which files hold a corpus of articulography: a manifest's rows, or the MVIEW files below a folder."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import Field

from vocaltract.errors import InputError
from vocaltract_training.corpus.importers.layouts import companion
from vocaltract_training.corpus.importers.recording import Session
from vocaltract_training.corpus.records import Quantity

# As in Haskins's F01_B01_S01_R01_N and USC-TIMIT's usctimit_ema_f1_001_005.
_SPEAKER = re.compile(r"(?:usctimit_ema_)?([fm]\d+)_", re.IGNORECASE)
# This speaker's `.trans` files belong to another session.
_WRONGLY_LABELLED = "usctimit_ema_m3_"


class SensorRecording(Session):
    sensors: Path
    mm_per_unit: Annotated[float, Quantity("mm")] = Field(1, gt=0)


def mview_recordings(root: Path) -> list[SensorRecording]:
    found = []
    for path in sorted(path for path in root.resolve().rglob("[!.]*") if path.suffix.lower() == ".mat"):
        named, folder = _SPEAKER.match(path.name), path.parent
        speaker = named[1].upper() if named else (folder.parent if folder.name == "mat" else folder).name
        trans = (
            None
            if path.name.lower().startswith(_WRONGLY_LABELLED)
            else companion(folder, f"{path.stem}.trans")
        )
        textgrid = companion(folder, f"{path.stem}.textgrid") or trans
        found.append(SensorRecording(sensors=path, textgrid=textgrid, speaker=speaker))
    if not found:
        raise InputError(f"{root} holds no .mat file.")
    return found
