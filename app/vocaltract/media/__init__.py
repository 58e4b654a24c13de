"""Bytes to samples and frames: audio, video, DICOM and archives."""
