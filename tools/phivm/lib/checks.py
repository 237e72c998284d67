# SPDX-License-Identifier: GPL-2.0
"""Stricter compilations of our sources, which need the trees that they are built in."""

import json
import re
import shlex
from pathlib import Path

from . import PHIVM, Error, cache, linux, qemu

KERNEL_FOLDERS = ("arch/x86/events/phi/", "arch/x86/pci/", "drivers/perf/phi/")
# Debian's sparse predates the newest kernel's typeof and assertions; gcc checks the latter.
SPARSE_FLAGS = "CF=-D__typeof_unqual__=__typeof__ '-D_Static_assert(...)='"
DIAGNOSTIC = re.compile(r"\b(warning|error):")

# QEMU's own headers do not pass these parts of -Wextra.
MODEL_WARNINGS = ("-Wall", "-Wextra", "-Werror", "-Wno-unused-parameter", "-Wno-sign-compare")


def kernel_sources(version: str) -> Path:
    """sparse and W=1. Only what they say about our files counts."""
    def check(build: cache.Build) -> None:
        with linux.patched_tree(build, "patched", version) as tree:
            linux.make(build, tree, "W=1", "C=2", SPARSE_FLAGS, *KERNEL_FOLDERS)
        lines = build.log_lines()
        findings = [line for line in lines if DIAGNOSTIC.search(line) and "phi" in line]
        if not any("CHECK" in line and "phi" in line for line in lines):
            findings.append("sparse did not run")
        if findings:
            raise Error("\n".join([f"sparse and W=1 on Linux {version}:", *findings]))

    return cache.result(f"sparse-{version}",
                        [SPARSE_FLAGS, *linux.inputs("patched", version)], check)


def model_sources() -> Path:
    def check(build: cache.Build) -> None:
        ours = {file.name for file in PHIVM.glob("model/**/*.c")}
        with qemu.built_tree(build) as objects:
            units = [unit for unit in json.loads((objects / "compile_commands.json").read_text())
                     if Path(unit["file"]).name in ours and "phi" in unit["file"]]
            if not units:
                raise Error("QEMU's build holds none of the model's files")
            for unit in units:
                compiler, *options = shlex.split(unit["command"])
                build.run(compiler, *MODEL_WARNINGS, *options, "-fsyntax-only", cwd=objects)

    return cache.result("model-warnings", [*MODEL_WARNINGS, *qemu.inputs()], check)
