"""The midsagittal sensors of articulography, by their usual names."""

from vocaltract_training.common.table import as_name

# Laboratories disagree on what TB is, so the tongue's sensors are ordered by where they lie.
TONGUE = ("TT", "TB", "TM", "TD", "TR", "T1", "T2", "T3", "T4")
UPPER_LIP, LOWER_LIP, JAW = "UL", "LL", "JAW"
SENSORS = (*TONGUE, UPPER_LIP, LOWER_LIP, JAW)

_NAMES = {name.lower(): name for name in SENSORS} | {
    "tongue_tip": "TT",
    "tongue_blade": "TB",
    "tongue_body": "TM",
    "tongue_dorsum": "TD",
    "tongue_rear": "TR",
    "upper_lip": UPPER_LIP,
    "lower_lip": LOWER_LIP,
    "li": JAW,
    "lower_incisor": JAW,
}


def sensor_named(name: str) -> str | None:
    return _NAMES.get(as_name(name))
