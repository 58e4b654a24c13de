"""The lines of the vocal tract: millimetres, face to the left, x to the back, y up."""

POINTS = 50

ARTICULATORS = (
    "arytenoid_cartilage",
    "epiglottis",
    "lower_lip",
    "pharyngeal_wall",
    "velum",
    "tongue",
    "upper_lip",
    "vocal_folds",
)
