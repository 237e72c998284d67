# SPDX-License-Identifier: GPL-2.0
"""Where the project's parts are, and how to have them built."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
PHIVM = TESTS.parent / "tools/phivm/phivm"
BUILD = TESTS.parent / "tools/phivm/build"


@cache
def build(*request: str) -> str:
    return subprocess.check_output([BUILD, *request], text=True).strip()


def objects() -> Path:
    return Path(os.environ.get("TESTS_OBJECTS") or f"{build('objects')}/tests")


def suite() -> Path:
    return objects() / "suite"


def prepare(kernels: set[str], subjects: set[str]) -> None:
    for kernel in sorted(kernels):
        build("machine", kernel)
    subprocess.run(["make", "-s", f"-j{len(os.sched_getaffinity(0))}", "-C", TESTS,
                    f"O={objects()}", f"SUBJECTS={' '.join(sorted(subjects))}"],
                   stdout=sys.stderr, env=os.environ | {"MAKEFLAGS": ""}, check=True)
