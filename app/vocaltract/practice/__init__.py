"""An attempt against its target: verdicts and cues."""
