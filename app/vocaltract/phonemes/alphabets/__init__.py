"""The ways in which phonemes are written: IPA, ARPAbet and SAMPA, in strings and TextGrids."""
