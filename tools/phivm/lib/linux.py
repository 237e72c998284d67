# SPDX-License-Identifier: GPL-2.0
"""The kernels that the guest can boot."""

import shutil
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import PHIVM, Error, cache, series, sources

BASE_CONFIG = PHIVM / "guest/linux.config"

# Configuration fragments beyond the base, and a suffix for those that change every object.
FLAVOURS: dict[str, tuple[list[Path], str]] = {
    "patched": ([], ""),
    "modular": ([PHIVM / "guest/linux-modular.config"], ""),
    "debug": ([PHIVM / "guest/linux-modular.config", PHIVM / "guest/linux-debug.config"], "-debug"),
    "tracing": ([PHIVM / "guest/linux-tracing.config"], "-tracing"),
    "demo": ([PHIVM / "guest/linux-demo.config"], "-demo"),
}
NAMES = [flavour if version == sources.DEFAULT_LINUX else f"{flavour}-{version}"
         for flavour in (*FLAVOURS, "stock") for version in sources.LINUX]

STOCK_MODULES = ("msr", "cpuid", "intel-uncore")

# Offsets in a bzImage, from Documentation/x86/boot.rst.
SETUP_START, HEADER_MAGIC, VERSION_POINTER = 0x200, 0x202, 0x20e


@dataclass(frozen=True)
class Kernel:
    image: Path
    # An archive of modules, and of the list of those that the guest loads at boot.
    modules: Path | None = None

    def release(self) -> str:
        setup = self.image.read_bytes()
        if setup[HEADER_MAGIC:HEADER_MAGIC + 4] != b"HdrS":
            raise Error(f"{self.image} is not an x86 kernel image (bzImage or vmlinuz)")
        start = SETUP_START + struct.unpack_from("<H", setup, VERSION_POINTER)[0]
        return setup[start:setup.index(b" ", start)].decode()


def make(build: cache.Build, tree: Path, *arguments: str) -> None:
    build.run("make", cache.JOBS, "KBUILD_BUILD_USER=phivm", "KBUILD_BUILD_HOST=phivm",
              *arguments, cwd=tree)


def fragments(flavour: str) -> list[Path]:
    return [BASE_CONFIG, *FLAVOURS[flavour][0]]


def inputs(flavour: str, version: str) -> list[str | Path]:
    return [sources.linux(version).name, *fragments(flavour), *series.inputs("linux-6.1")]


@contextmanager
def patched_tree(build: cache.Build, flavour: str, version: str, *options: str) -> Iterator[Path]:
    """Debian's source with our series, configured, and locked against other builds."""
    with build.workspace(sources.linux(version), FLAVOURS[flavour][1]) as tree:
        series.sync(build, tree, *options)
        wanted = [line for path in fragments(flavour) for line in path.read_text().splitlines()]
        (tree / "phivm.config").write_text("\n".join(wanted) + "\n")
        make(build, tree, "KCONFIG_ALLCONFIG=phivm.config", "allnoconfig")
        yield tree


def pack_modules(build: cache.Build, modules: list[Path], load: list[str]) -> None:
    root = build.out / "root"
    release = Kernel(build.out / "image").release()
    folder = root / "lib/modules" / release
    folder.mkdir(parents=True)
    for module in modules:
        shutil.copy(module, folder)
    for packed in folder.glob("*.xz"):
        build.run("unxz", packed)
    build.run("/sbin/depmod", "--basedir", root, release)
    (root / "etc").mkdir()
    (root / "etc/modules").write_text("".join(f"{name}\n" for name in load))
    cache.archive(root, build.out / "modules.cpio")


def patched(flavour: str, version: str) -> Path:
    def compile_kernel(build: cache.Build) -> None:
        with patched_tree(build, flavour, version) as tree:
            make(build, tree)
            shutil.copy(tree / "arch/x86/boot/bzImage", build.out / "image")
            shutil.copy(tree / ".config", build.out / "config")
            shutil.copy(tree / "System.map", build.out)
            modules = [(tree / name).with_suffix(".ko") for order in tree.glob("modules.order")
                       for name in order.read_text().split()]
            pack_modules(build, modules, [m.stem for m in modules if m.stem.startswith("phi")])

    return cache.result(f"{flavour}-{version}", inputs(flavour, version), compile_kernel)


def with_fix(name: str) -> Path:
    """A kernel with one fix to its own drivers, and without ours."""
    patch, _, version = name.partition(":")
    version = check_version(version or "newest")
    options = ("--fix", patch)

    def compile_kernel(build: cache.Build) -> None:
        with patched_tree(build, "patched", version, *options) as tree:
            make(build, tree, "bzImage")
            shutil.copy(tree / "arch/x86/boot/bzImage", build.out / "image")

    wanted: list[str | Path] = [sources.linux(version).name, BASE_CONFIG,
                                *series.inputs("linux-6.1", *options)]
    return cache.result("fix", wanted, compile_kernel) / "image"


def stock(version: str) -> Path:
    """Debian's image with its headers."""
    debian = sources.LINUX[version]

    def unpack(build: cache.Build) -> None:
        with sources.linux_packages(build, version, f"linux-headers{debian.image}",
                                    f"linux-image{debian.image}") as unpacked:
            shutil.copy(next(unpacked.rglob("vmlinuz*")), build.out / "image")
            pack_modules(build, [next(unpacked.rglob(f"{name}.ko*")) for name in STOCK_MODULES],
                         list(STOCK_MODULES))
            relocate_headers(unpacked, build.out)

    return cache.result(f"stock-{version}", [debian.release, *STOCK_MODULES], unpack)


def relocate_headers(unpacked: Path, out: Path) -> None:
    """The packaged Makefile names /usr/src, where these copies are not."""
    shutil.rmtree(unpacked / "usr/lib/modules", ignore_errors=True)
    (unpacked / "usr").rename(out / "usr")
    headers = next(out.glob("usr/src/linux-headers-*-amd64"))
    makefile = headers / "Makefile"
    makefile.write_text(makefile.read_text().replace(
        "/usr/src/", "$(dir $(realpath $(lastword $(MAKEFILE_LIST))))../"))
    (out / "headers").symlink_to(headers.relative_to(out))


def check_version(version: str) -> str:
    if version not in sources.LINUX:
        raise Error(f"no Linux {version}: choose from {', '.join(sources.LINUX)}")
    return version


def kernel(name: str) -> Kernel:
    if name in NAMES:
        flavour, _, version = name.partition("-")
        version = version or sources.DEFAULT_LINUX
        folder = stock(version) if flavour == "stock" else patched(flavour, version)
        return Kernel(folder / "image", folder / "modules.cpio")
    if not Path(name).is_file():
        raise Error(f"kernel '{name}' is neither a file nor one of {', '.join(NAMES)}")
    image = Kernel(Path(name).resolve())
    image.release()
    return image
