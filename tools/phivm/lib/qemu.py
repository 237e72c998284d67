# SPDX-License-Identifier: GPL-2.0
"""QEMU with the Xeon Phi model, and as little else as it can be built with."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import PHIVM, cache, series, sources

PROGRAM = "qemu-system-x86_64"
CONFIGURE = (
    "--target-list=x86_64-softmmu", "--without-default-features", "--without-default-devices",
    "--with-devices-x86_64=phi", "--enable-tcg", "--disable-fdt", "--disable-werror",
    "--disable-debug-info", "--disable-install-blobs", "--disable-download",
    "--disable-qom-cast-debug")
COMPILER = PHIVM / "lib/qemu-cc"


def inputs() -> list[str | Path]:
    return [sources.qemu().name, *CONFIGURE, COMPILER, *series.inputs("qemu-10.0")]


@contextmanager
def built_tree(build: cache.Build) -> Iterator[Path]:
    """The object directory, up to date and locked against other builds."""
    with build.workspace(sources.qemu(), f"-{cache.digest([*CONFIGURE, COMPILER])}") as tree:
        series.sync(build, tree)
        objects = tree / "phivm-build"
        with_meson = sources.meson_environment()
        if not (objects / "build.ninja").exists():
            objects.mkdir(exist_ok=True)
            # A copy, since the tree outlives this checkout.
            compiler = shutil.copy(COMPILER, tree)
            build.run(*with_meson, "../configure", f"--cc={compiler}", *CONFIGURE, cwd=objects)
        build.run(*with_meson, "ninja", cache.JOBS, PROGRAM, cwd=objects)
        yield objects


def program() -> Path:
    def compile_model(build: cache.Build) -> None:
        with built_tree(build) as objects:
            build.run("cp", objects / PROGRAM, ".")

    return cache.result("qemu", inputs(), compile_model) / PROGRAM


def firmware_arguments() -> list[str]:
    """An upstream tree carries its firmware; Debian ships it in two packages."""
    folders = (sources.qemu() / "pc-bios", "/usr/share/seabios", "/usr/share/qemu")
    return [word for folder in folders for word in ("-L", str(folder))]
