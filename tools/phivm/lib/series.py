# SPDX-License-Identifier: GPL-2.0
"""Our changes reach QEMU and Linux the way they reach a user's tree."""

import subprocess
from pathlib import Path

from . import PROJECT, cache

TOOL = PROJECT / "tools/series/series"


def inputs(target: str, *options: str) -> list[Path]:
    names = subprocess.check_output([TOOL, *options, "inputs", target], cwd=PROJECT, text=True)
    return [PROJECT / name for name in names.splitlines()]


def sync(build: cache.Build, tree: Path, *options: str) -> None:
    build.run(TOOL, *options, "sync", tree)
