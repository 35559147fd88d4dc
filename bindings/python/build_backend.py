"""The build backend: maturin's, with the three programs added to the wheel.

maturin packs either a module or programs. It also packs a folder of data, whose scripts an installer
puts on PATH as they are, so the programs are built into that folder first.
"""

import json
import shutil
import subprocess
from collections.abc import Callable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import maturin
from maturin import build_sdist, prepare_metadata_for_build_editable, prepare_metadata_for_build_wheel

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

Settings = Mapping[str, Any] | None
Builder = Callable[[str, Settings, str | None], str]

# Where maturin looks for data: beside pyproject.toml, under the module's name.
DATA = Path("dragonfish._native.data")


def build_programs(arguments: list[str]) -> list[Path]:
    """Build the programs for the profile and the target that maturin's arguments name."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    given = dict(pairwise(words))
    # With the module's crate selected too, both get the same features and share one build of the library.
    command = ["cargo", "build", "--bins", "--package", "dragonfish", "--package", "dragonfish-python"]
    command += ["--message-format=json-render-diagnostics"]
    command += ["--profile", given.get("--profile", "release")]
    command += ["--target", given["--target"]] if "--target" in given else []
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return [Path(path) for line in output.splitlines() if (path := json.loads(line).get("executable"))]


def with_programs(build: Builder) -> Builder:
    """One of maturin's builders, with the programs in the folder of data while it runs."""

    def build_all(
        wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
    ) -> str:
        programs = build_programs(maturin.get_maturin_pep517_args(config_settings))
        (DATA / "scripts").mkdir(parents=True, exist_ok=True)
        try:
            for program in programs:
                shutil.copy(program, DATA / "scripts")
            return build(wheel_directory, config_settings, metadata_directory)
        finally:
            shutil.rmtree(DATA)

    return build_all


build_wheel = with_programs(maturin.build_wheel)
build_editable = with_programs(maturin.build_editable)
