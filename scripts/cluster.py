#!/usr/bin/env python3
"""Spread a match over a Dask cluster: short for `python -m dragonfish.cluster match`."""

import sys

from dragonfish.cluster.__main__ import main

if __name__ == "__main__":
    sys.exit(main(["match", *sys.argv[1:]]))
