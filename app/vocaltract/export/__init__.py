"""Files for a phonetician's other tools: tables and TextGrids."""
