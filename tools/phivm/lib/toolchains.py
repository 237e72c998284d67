# SPDX-License-Identifier: GPL-2.0
"""Old compilers and C libraries from conda-forge, which stand in for those of our users."""

import shutil
from pathlib import Path

from . import Error, cache

COMPILER = "gcc_impl_linux-64=7.5"
PACKAGES = {
    # The card has glibc 2.14.
    "card": (COMPILER, "sysroot_linux-64=2.12"),
    "centos-7": (COMPILER, "sysroot_linux-64=2.17", "jansson=2.7", "elfutils", "zlib"),
}


def toolchain(name: str) -> Path:
    if name not in PACKAGES:
        raise Error(f"no toolchain '{name}': choose from {', '.join(PACKAGES)}")

    def install(build: cache.Build) -> None:
        if not shutil.which("micromamba"):
            raise Error(f"{build.name} comes from conda-forge; install micromamba")
        with cache.locked("conda"):
            build.run("env", "CONDA_OVERRIDE_GLIBC=2.17", "micromamba", "create", "--yes",
                      "--override-channels", "--channel=conda-forge",
                      f"--prefix={build.out}/root", *PACKAGES[name])

    return cache.result(f"toolchain-{name}", PACKAGES[name], install) / "root"
