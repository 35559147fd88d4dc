"""Matches, an SPRT, self-play and CMA-ES on a Dask cluster.

`python -m dragonfish.cluster` is their command line.

Every worker needs the same release of this package. Dask gives the work of a lost worker to another, and
under a limit of nodes or depth each result is that of one machine.
"""

from .evolution import tune
from .shards import SprtResult, match, selfplay, sprt

__all__ = ["SprtResult", "match", "selfplay", "sprt", "tune"]
