# SPDX-License-Identifier: GPL-2.0
"""Runs one section, in the guest or on the host, and judges what it printed."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from plan import TESTS, Section

PHIVM = TESTS.parent / "tools/phivm/phivm"
BUILD = TESTS.parent / "tools/phivm/build"
RESULT = re.compile(r"(ok|not ok) \d+ (\S+): (.*?)(?: # SKIP *(.*))?")
TOTALS = re.compile(r"\d+ passed, \d+ failed, \d+ skipped")
FRAMING = re.compile(rf"TAP version 13|1\.\.\d+|{TOTALS.pattern}")

running: set[subprocess.Popen[str]] = set()


@dataclass
class Result:
    name: str
    ok: bool
    skip: str | None
    notes: list[str]


@cache
def build(*request: str) -> str:
    return subprocess.check_output([BUILD, *request], text=True).strip()


def objects() -> Path:
    return Path(os.environ.get("TESTS_OBJECTS") or f"{build('objects')}/tests")


def prepare(kernels: set[str], subjects: set[str]) -> None:
    for kernel in sorted(kernels):
        build("machine", kernel)
    subprocess.run(["make", "-s", f"-j{len(os.sched_getaffinity(0))}", "-C", TESTS,
                    f"O={objects()}", f"SUBJECTS={' '.join(sorted(subjects))}"],
                   stdout=sys.stderr, env=os.environ | {"MAKEFLAGS": ""}, check=True)


def capture(command: list[str | Path], **variables: str) -> subprocess.CompletedProcess[str]:
    # The tests call make as a user does, and not as a part of "make test".
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "KERNEL")}
    with subprocess.Popen(command, env=environment | variables, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          errors="replace") as process:
        running.add(process)
        output, problems = process.communicate()
    running.remove(process)
    return subprocess.CompletedProcess(command, process.returncode, output, problems)


def stop_all() -> None:
    for process in list(running):
        process.terminate()


def run_on_host(section: Section, kernel: str) -> subprocess.CompletedProcess[str]:
    """Scripts run in the checkout, where they find the tools that they test."""
    suite = objects() / "suite"
    scripts = [TESTS / section.subject / name for name in section.host]
    programs = [s if s.exists() else suite / s.relative_to(TESTS) for s in scripts]
    return capture(["timeout", "--verbose", str(section.timeout), suite / "run-suite", *programs],
                   PHIVM=str(PHIVM), PHIVM_BUILD=str(BUILD), PHIVM_KERNEL=kernel,
                   SUITE=str(suite), PROJECT=str(TESTS.parent))


def run_in_guest(section: Section, kernel: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as scratch:
        suite = Path(scratch, "tests")
        for folder in ("bin", "lib", section.subject):
            shutil.copytree(objects() / "suite" / folder, suite / folder)
        shutil.copy(objects() / "suite/run-suite", suite)
        return capture([PHIVM, "--kernel", kernel, "--add", suite, *section.phivm,
                        *(["--strict"] if section.strict else []), "--", "/opt/tests/run-suite",
                        *(f"{section.subject}/{name}" for name in section.guest)])


def judge(section: Section, release: str, run: subprocess.CompletedProcess[str]) -> list[Result]:
    results: list[Result] = []
    notes: list[str] = []
    lines = run.stdout.splitlines()
    for line in lines:
        if match := RESULT.fullmatch(line):
            verdict, program, test, skip = match.groups()
            if skip is not None and not section.expects_skip(release, program, test):
                verdict, skip, notes = "not ok", None, [*notes, f"unexpected skip: {skip}"]
            results.append(Result(f"{program}: {test}", verdict == "ok", skip, notes))
            notes = []
        elif not FRAMING.fullmatch(line):
            notes.append(line.removeprefix("# "))

    finished = bool(results) and bool(TOTALS.fullmatch(lines[-1]))
    # run-suite's own status is 1 after a failed test. Any other comes from a fault around it.
    clean = finished and run.returncode == any(line.startswith("not ok") for line in lines)
    notes += run.stderr.splitlines()
    if section.guest and section.strict:
        results.append(Result("ends without an illegal access or a warning", clean, None, notes))
    elif not clean:
        results.append(Result("runs to its end", False, None, notes))
    return results


def run(section: Section, kernel: str) -> list[Result]:
    kernel = section.own_kernel or kernel
    release = build("release", kernel)
    if not section.applies_to(release):
        return [Result(program, True, f"not for Linux {release}", [])
                for program in section.guest + section.host]
    start = run_in_guest if section.guest else run_on_host
    return judge(section, release, start(section, kernel))
