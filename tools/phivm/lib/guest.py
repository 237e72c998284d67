# SPDX-License-Identifier: GPL-2.0
"""The guest's file system: an initramfs made of cached layers and one per run."""

import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from itertools import accumulate, chain
from pathlib import Path

from . import PHIVM, PROJECT, Error, cache, sources

FILES = PHIVM / "guest"
HOST_PROGRAMS = ("usr/bin/perf", "usr/bin/papi_*", "usr/sbin/rdmsr", "usr/sbin/wrmsr",
                 "usr/bin/lspci", "usr/bin/setpci")
HOST_DATA = ("usr/share/papi/*/papi_events.csv",)
OUR_TOOLS = (PROJECT / "tools/libphipmu", PROJECT / "tools/phipmu")
OUR_TOOLS_INPUTS = (*OUR_TOOLS, PROJECT / "tools/lib", PROJECT / "tools/groups",
                    PROJECT / "tools/preload",
                    PROJECT / "version.mk", PROJECT / "arch/x86/include/uapi")

# The guest unpacks all of it into its own memory.
MAX_ADDED_MIB = 256


def copy(file: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, destination)


def is_elf(file: Path) -> bool:
    with open(file, "rb") as stream:
        return stream.read(4) == b"\x7fELF"


def libraries(files: Iterable[Path]) -> dict[str, Path]:
    """The shared libraries that these files need, by their place in the guest."""
    programs = list(filter(is_elf, files))
    if not programs:
        return {}
    # ldd fails on a static program, and goes on with the others.
    listing = subprocess.run(["ldd", *programs], text=True, capture_output=True).stdout
    found = {f"usr/lib/{Path(name).name}": Path(path)
             for name, path in re.findall(r"^\t(\S+) => (/.*) \(0x", listing, re.M)}
    return found | {path[1:]: Path(path) for path in re.findall(r"^\t(/\S*) \(0x", listing, re.M)}


def add_libraries(root: Path) -> None:
    for place, library in libraries(cache.files_below(root)).items():
        if not (root / place).exists():
            copy(library, root / place)


def pack_layer(build: cache.Build) -> None:
    cache.archive(build.out / "root", build.out / "layer.cpio")
    shutil.rmtree(build.out / "root")


def system_headers() -> Path:
    """The kernel's user-space headers without glibc's, for musl-gcc."""
    def link(build: cache.Build) -> None:
        for name in ("linux", "asm-generic", "x86_64-linux-gnu/asm"):
            if (Path("/usr/include") / name).exists():
                (build.out / Path(name).name).symlink_to(Path("/usr/include") / name)
        if not (build.out / "asm").exists():
            (build.out / "asm").symlink_to("/usr/include/asm")

    return cache.result("system-headers", [], link)


def busybox_layer() -> Path:
    """Linked with musl, because Debian's glibc refuses to start on a 2.6 kernel."""
    source = sources.busybox()
    config = FILES / "busybox.config"

    def compile_busybox(build: cache.Build) -> None:
        with build.workspace(source) as tree:
            make = ("make", cache.JOBS, "CC=musl-gcc")
            build.run(*make, "allnoconfig", cwd=tree)
            # The first setting of a symbol wins here, and KCONFIG_ALLCONFIG has no effect.
            settings = tree / ".config"
            wanted = [f"CONFIG_{word}{'' if '=' in word else '=y'}\n"
                      for word in shlex.split(config.read_text(), comments=True)]
            wanted.append(f'CONFIG_EXTRA_CFLAGS="-idirafter {system_headers()}"\n')
            settings.write_text("".join(wanted) + settings.read_text())
            build.run("sh", "-c", "yes '' | make oldconfig", cwd=tree)
            build.run(*make, f"CONFIG_PREFIX={build.out}/root", "install", cwd=tree)
        pack_layer(build)

    return cache.result("busybox", [source.name, config], compile_busybox) / "layer.cpio"


def host_tools_layer() -> Path:
    files = [file for pattern in HOST_PROGRAMS + HOST_DATA
             for file in sorted(Path("/").glob(pattern))]

    def collect(build: cache.Build) -> None:
        for file in files:
            copy(file, build.out / "root" / file.relative_to("/"))
        add_libraries(build.out / "root")
        pack_layer(build)

    # The loader's cache changes with every library that is installed or updated.
    key = cache.fingerprint([*files, Path("/etc/ld.so.cache")])
    return cache.result("guest-tools", [key], collect) / "layer.cpio"


def our_tools_layer() -> Path:
    def install(build: cache.Build) -> None:
        root = build.out / "root"
        root.mkdir()
        with tempfile.TemporaryDirectory() as objects:
            for folder in OUR_TOOLS:
                build.run("make", cache.JOBS, "-C", folder, f"O={objects}", "PREFIX=/usr",
                          f"DESTDIR={root}", "install")
        add_libraries(root)
        pack_layer(build)

    inputs = (host_tools_layer().parent.name, *OUR_TOOLS_INPUTS)
    return cache.result("phipmu", inputs, install) / "layer.cpio"


def layers() -> list[Path]:
    return [busybox_layer(), host_tools_layer(), our_tools_layer()]


def check_additions(additions: list[Path]) -> None:
    names = [path.name for path in additions]
    for path in additions:
        if not path.is_file() and not path.is_dir():
            raise Error(f"--add {path}: no such file or directory")
        if names.count(path.name) > 1:
            raise Error(f"--add: more than one file is called {path.name}")
    sizes = (file.stat().st_size for path in additions
             for file in chain([path], path.rglob("*")) if file.is_file())
    if any(total > MAX_ADDED_MIB << 20 for total in accumulate(sizes)):
        raise Error(f"--add: the files are larger than the limit of {MAX_ADDED_MIB} MiB")


def write_initramfs(file: Path, cached: list[Path], additions: list[Path],
                    environment: dict[str, str], command: list[str]) -> None:
    root = file.with_suffix(".root")
    shutil.copytree(FILES / "root", root)
    for path in additions:
        if path.is_dir():
            shutil.copytree(path, root / "opt" / path.name)
        else:
            copy(path, root / "usr/local/bin" / path.name)
    # From the originals, whose run paths may be relative to where they lie.
    originals = [file for path in additions for file in cache.files_below(path)]
    for place, library in libraries(originals).items():
        copy(library, root / place)
    (root / "etc/phivm").write_text(
        "".join(f"export {name}={shlex.quote(value)}\n" for name, value in environment.items())
        + f"set -- {shlex.join(command)}\n", errors="surrogateescape")

    with open(file, "wb") as out:
        for layer in cached:
            out.write(layer.read_bytes())
    cache.archive(root, file)
