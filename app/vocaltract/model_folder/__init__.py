"""Model folders, the only thing that passes from training to serving."""

from vocaltract.model_folder.graphs import Runtime

__all__ = ["Runtime"]
