# SPDX-License-Identifier: GPL-2.0
"""What a kernel can do, from one boot of it. harness/lib/abilities.c has the probes."""

import hashlib
import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from project import PHIVM, TESTS, build, suite

# Our drivers are off, so that no fault of theirs can look like a missing ability.
BOOT = ("--cpu", "knl", "--smp", "2", "--set", "cluster=snc2", "--set", "meter=on",
        "--append", "phi_pmu=off cpu0_hotplug")
COMMAND = "modprobe -q intel-uncore 2>/dev/null; kernel-has"
LINE = re.compile(r"(has|lacks) +(\S+) +(.*)")

# How a test's skip asks for an ability, and how a plan asks for its absence.
SKIP = re.compile(r"needs the kernel's (\S+)")
WITHOUT = "no-"


class ProbeError(Exception):
    pass


@dataclass(frozen=True)
class Abilities:
    table: str
    meanings: dict[str, str]
    present: frozenset[str]

    def knows(self, need: str) -> bool:
        return need.removeprefix(WITHOUT) in self.meanings

    def unmet(self, need: str) -> str | None:
        """The reason to skip what has this need, if there is one."""
        name = need.removeprefix(WITHOUT)
        if (name in self.present) == (name == need):
            return None
        wanted = f"the kernel's {name}" if name == need else f"a kernel without {name}"
        return f"needs {wanted} ({self.meanings[name]})"

    def excuse(self, skip: str) -> str | None:
        """The same for a test that skipped by itself."""
        match = SKIP.fullmatch(skip)
        return self.unmet(match[1]) if match and match[1] in self.meanings else None


def cache_file(kernel: str) -> Path:
    inputs = [Path(build("kernel", kernel)), Path(__file__), TESTS / "harness/bin/kernel-has.c",
              *sorted((TESTS / "harness/lib").glob("*.[ch]")),
              # The guest's perf and glibc are the host's, and this changes with them.
              Path("/etc/ld.so.cache")]
    digest = hashlib.sha256(build("qemu").encode())
    for file in inputs:
        digest.update(file.read_bytes())
    return Path(build("cache"), "abilities", digest.hexdigest()[:16])


def probe(kernel: str) -> str:
    boot = subprocess.run([PHIVM, "--kernel", kernel, *BOOT, "--add", suite() / "bin/kernel-has",
                           "--", "sh", "-c", COMMAND], capture_output=True, text=True)
    lines = boot.stdout.splitlines()
    if boot.returncode or not lines or not all(map(LINE.fullmatch, lines)):
        raise ProbeError(f"cannot probe the kernel {kernel}:\n{boot.stdout}{boot.stderr}")
    return boot.stdout


@cache
def of(kernel: str) -> Abilities:
    file = cache_file(kernel)
    if not file.exists():
        table = probe(kernel)
        file.parent.mkdir(exist_ok=True)
        partial = file.with_suffix(f".{os.getpid()}")
        partial.write_text(table)
        partial.rename(file)
    table = file.read_text()
    rows = LINE.findall(table)
    return Abilities(table, {name: meaning for _, name, meaning in rows},
                     frozenset(name for answer, name, _ in rows if answer == "has"))
