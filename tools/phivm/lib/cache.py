# SPDX-License-Identifier: GPL-2.0
"""Build results, kept outside the checkout and keyed by their inputs."""

import fcntl
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from . import Error

ROOT = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "phi-pmu"
JOBS = f"-j{len(os.sched_getaffinity(0))}"
PROGRESS_SECONDS = 30
LOG_TAIL_LINES = 40

# A calling make must not hand its variables or job server to another project's.
MAKE_VARIABLES = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "O", "DESTDIR", "PREFIX")

show_progress = True


def files_below(path: Path) -> list[Path]:
    return sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]


def digest(inputs: Iterable[str | Path]) -> str:
    """Paths count by name and content, so that equal checkouts share results."""
    result = hashlib.sha256()
    for item in inputs:
        if isinstance(item, str):
            result.update(item.encode() + b"\0")
            continue
        for file in files_below(item):
            result.update(bytes(file.relative_to(item.parent)) + b"\0")
            result.update(hashlib.sha256(file.read_bytes()).digest())
    return result.hexdigest()[:16]


def fingerprint(paths: Iterable[Path]) -> str:
    """Stands for files that are too large or too many to read on every run."""
    stats = ((file, file.stat()) for path in paths for file in files_below(path))
    return digest(f"{file} {stat.st_size} {stat.st_mtime_ns}" for file, stat in stats)


def archive(root: Path, file: Path) -> None:
    """Packs a directory as a piece of an initramfs."""
    names = b"\0".join(bytes(path.relative_to(root)) for path in sorted(root.rglob("*")))
    with open(file, "ab") as out:
        subprocess.run(["cpio", "--create", "--null", "--quiet", "--format=newc", "--owner=0:0"],
                       input=names, stdout=out, cwd=root, check=True)


def say(text: str) -> None:
    if show_progress:
        print(text, file=sys.stderr, flush=True)


@contextmanager
def locked(name: str) -> Iterator[None]:
    (ROOT / "locks").mkdir(parents=True, exist_ok=True)
    with open(ROOT / "locks" / name, "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


class Build:
    """One result in the making: its directory, its log and its progress lines."""

    def __init__(self, name: str, out: Path, log: Path) -> None:
        self.name = name
        self.out = out
        self.log = log
        self.started = time.monotonic()

    def report(self, text: str) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
        say(f"{self.name:>18} {minutes:2}:{seconds:02}  {text[:70]}")

    def log_lines(self) -> list[str]:
        return self.log.read_text(errors="replace").splitlines()

    def run(self, *command: str | Path, cwd: Path | None = None) -> None:
        environment = {k: v for k, v in os.environ.items() if k not in MAKE_VARIABLES}
        with open(self.log, "a") as log:
            print("+", shlex.join(map(str, command)), file=log, flush=True)
            # A build that outlived us would go on in a tree whose lock is free.
            process = subprocess.Popen(["setpriv", "--pdeathsig", "TERM", *command],
                                       cwd=cwd or self.out, env=environment,
                                       stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        while process.returncode is None:
            try:
                process.wait(PROGRESS_SECONDS)
            except subprocess.TimeoutExpired:
                self.report(self.log_lines()[-1].strip())
        if process.returncode:
            raise Error("\n".join([f"cannot build {self.name}; {self.log} ends with:",
                                   *self.log_lines()[-LOG_TAIL_LINES:]]))

    @contextmanager
    def workspace(self, source: Path, flavour: str = "") -> Iterator[Path]:
        """A private copy of a source tree that outlives the build, to rebuild quickly."""
        tree = ROOT / "work" / f"{source.name}{flavour}"
        with locked(f"work-{tree.name}"):
            if not tree.exists():
                partial = tree.with_name(f"{tree.name}.partial")
                shutil.rmtree(partial, ignore_errors=True)
                tree.parent.mkdir(exist_ok=True)
                # Links will do, since a patched file is replaced and not written to.
                self.run("cp", "-a", "--link", source, partial)
                partial.rename(tree)
            yield tree


def result(name: str, inputs: Iterable[str | Path], make: Callable[[Build], None]) -> Path:
    """The directory that make() fills from these inputs. It appears whole or not at all."""
    path = ROOT / f"{name}-{digest(inputs)}"
    if path.exists():
        return path
    with locked(path.name):
        if path.exists():
            return path
        build = Build(name, ROOT / f"{path.name}.partial", ROOT / "logs" / f"{path.name}.log")
        shutil.rmtree(build.out, ignore_errors=True)
        build.out.mkdir()
        build.log.parent.mkdir(exist_ok=True)
        build.log.write_text("")
        build.report("building")
        make(build)
        build.out.rename(path)
        build.report("done")
    return path
