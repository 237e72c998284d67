# SPDX-License-Identifier: GPL-2.0
"""Other projects' code: Debian's packages, or the trees that the user names."""

import os
import platform
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import Error, cache

DEBIAN_RELEASE = "bookworm"
# The first whose QEMU has x2APIC without KVM.
QEMU_RELEASE = "trixie"
HOST_RELEASES = ("bookworm", "trixie")
UPDATES = (f"{DEBIAN_RELEASE}-updates", f"{DEBIAN_RELEASE}-security")
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


@dataclass(frozen=True)
class DebianLinux:
    release: str
    # What follows "linux-source" and "linux-image" in the names of its packages.
    series: str = ""
    image: str = "-amd64"


DEFAULT_LINUX = "6.1"
LINUX = {
    "6.1": DebianLinux(DEBIAN_RELEASE, "-6.1"),
    "6.12": DebianLinux(DEBIAN_RELEASE, "-6.12", "-6.12-amd64"),
    "5.10": DebianLinux("bullseye", "-5.10"),
    "newest": DebianLinux("trixie-backports"),
}


def debian_archives(release: str) -> list[str]:
    """That release on the mirrors that this machine already uses, and updates if it has them."""
    if not shutil.which("apt-get"):
        return []
    targets = subprocess.check_output(
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)",
         "Identifier: Packages", "Component: main"], text=True)
    sources = [line.split() for line in targets.splitlines()]
    return sorted({f"{mirror} {release}" for mirror, suite in sources if suite in HOST_RELEASES}
                  | {f"{mirror} {suite}" for mirror, suite in sources
                     if release == DEBIAN_RELEASE and suite in UPDATES})


@contextmanager
def private_apt(build: cache.Build, release: str = DEBIAN_RELEASE) -> Iterator[list[str]]:
    """Options for an apt that knows source packages and leaves the system's alone."""
    archives = debian_archives(release)
    if not archives:
        raise Error(f"{build.name} comes from Debian, which is not among this machine's apt "
                    "sources; Documentation/phivm.rst tells how to use your own sources")
    home = cache.ROOT / f"apt-{release}"
    options = [f"-oDir::Etc::SourceList={home}/sources.list", "-oDir::Etc::SourceParts=-",
               f"-oDir::State::Lists={home}/lists", f"-oDir::Cache={home}",
               "-oAcquire::Languages=none", "-oAcquire::Retries=3"]
    with cache.locked("apt"):
        (home / "lists/partial").mkdir(parents=True, exist_ok=True)
        (home / "sources.list").write_text("".join(
            f"{kind} [signed-by={KEYRING}] {archive} main\n"
            for archive in archives for kind in ("deb", "deb-src")))
        build.run("apt-get", *options, "update")
        yield options


def with_parts(options: list[str], packages: list[str]) -> list[str]:
    """These packages of a kernel, and all of the same kernel that they depend on."""
    listing = subprocess.check_output(["apt-cache", *options, "depends", *packages], text=True,
                                      env={**os.environ, "LC_ALL": "C"})
    parts = re.findall(r" Depends: (linux-(?:source|image|binary|modules|headers|kbuild|base)-\S+)",
                       listing)
    found = sorted({*packages, *parts})
    return found if found == packages else with_parts(options, found)


@contextmanager
def downloaded(build: cache.Build, options: list[str], *request: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=cache.ROOT) as folder:
        build.run("apt-get", *options, *request, cwd=Path(folder))
        yield Path(folder)


def own_tree(variable: str, name: str, landmark: str) -> Path | None:
    """A copy of the tree that a variable names, so that nothing is built in the user's."""
    if not os.environ.get(variable):
        return None
    tree = Path(os.environ[variable]).resolve()
    if not (tree / landmark).exists():
        raise Error(f"{variable}={tree} is not a {name} source tree: it has no {landmark}")
    entries = [entry for entry in sorted(tree.iterdir()) if entry.name != ".git"]
    return cache.result(f"{name}-source", [cache.fingerprint(entries)],
                        lambda build: build.run("cp", "-a", *entries, "."))


def source_package(package: str, release: str = DEBIAN_RELEASE) -> Path:
    def unpack(build: cache.Build) -> None:
        with (private_apt(build, release) as options,
              downloaded(build, options, "source", "--download-only", package) as folder):
            build.run("dpkg-source", "--extract", next(folder.glob("*.dsc")), folder / "tree")
            (folder / "tree").rename(build.out)

    return cache.result(f"{package}-source", [release], unpack)


def qemu() -> Path:
    return (own_tree("QEMU_SOURCE", "qemu", "qemu-options.hx")
            or source_package("qemu", QEMU_RELEASE))


def binary_package(package: str, release: str = DEBIAN_RELEASE) -> Path:
    """Unpacked and not installed, so that it starts no service."""
    def unpack(build: cache.Build) -> None:
        with (private_apt(build, release) as options,
              downloaded(build, options, "download", f"{package}/{release}") as folder):
            build.run("dpkg-deb", "--extract", next(folder.glob("*.deb")), ".")

    return cache.result(package, [release], unpack)


def meson_environment() -> list[str]:
    """A command's prefix. QEMU's own tarball brings the Meson it needs; Debian's copy does not."""
    if any(qemu().glob("python/wheels/meson-*")):
        return []
    meson = binary_package("meson", QEMU_RELEASE)
    return ["env", f"PYTHONPATH={meson}/usr/lib/python3/dist-packages"]


def busybox() -> Path:
    return own_tree("BUSYBOX_SOURCE", "busybox", "libbb") or source_package("busybox")


@contextmanager
def linux_packages(build: cache.Build, version: str, *names: str) -> Iterator[Path]:
    """A folder into which they are unpacked, fetched together so that they match."""
    with (private_apt(build, LINUX[version].release) as options,
          downloaded(build, options, "download", *with_parts(options, list(names))) as folder):
        for package in folder.glob("*.deb"):
            build.run("dpkg-deb", "--extract", package, folder)
        yield folder


def debian_linux(version: str) -> Path:
    def unpack(build: cache.Build) -> None:
        with linux_packages(build, version, f"linux-source{LINUX[version].series}") as folder:
            build.run("tar", "--extract", "--no-same-owner", "--strip-components=1",
                      "--file", next(folder.glob("usr/src/linux-source-*.tar.xz")))

    return cache.result(f"linux-source-{version}", [LINUX[version].release], unpack)


def linux(version: str) -> Path:
    """LINUX_SOURCE stands in for the default version only."""
    own = own_tree("LINUX_SOURCE", "linux", "arch/x86/events") if version == DEFAULT_LINUX else None
    return own or debian_linux(version)


def debian_root() -> Path:
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]

    def bootstrap(build: cache.Build) -> None:
        mirror = next(line.split()[0] for line in debian_archives(release)
                      if line.endswith(f" {release}"))
        build.run("/usr/sbin/debootstrap", "--variant=minbase", release, ".", mirror)

    return cache.result("debian-root", [release], bootstrap)
