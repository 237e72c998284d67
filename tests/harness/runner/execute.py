# SPDX-License-Identifier: GPL-2.0
"""Runs one section, in the guest or on the host, and judges what it printed."""

import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import abilities
from plan import PlanError, Section
from project import BUILD, PHIVM, TESTS, suite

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


def capture(command: list[str | Path], **variables: str) -> subprocess.CompletedProcess[str]:
    # The tests call make as a user does, and not as a part of "make test".
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "KERNEL",
                                   "KERNEL_ABILITIES")}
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


def run_on_host(section: Section, kernel: str,
                variables: dict[str, str]) -> subprocess.CompletedProcess[str]:
    """Scripts run in the checkout, where they find the tools that they test."""
    scripts = [TESTS / section.subject / name for name in section.host]
    programs = [s if s.exists() else suite() / s.relative_to(TESTS) for s in scripts]
    return capture(["timeout", "--verbose", str(section.timeout), suite() / "run-suite", *programs],
                   PHIVM=str(PHIVM), PHIVM_BUILD=str(BUILD), PHIVM_KERNEL=kernel,
                   SUITE=str(suite()), PROJECT=str(TESTS.parent), **variables)


def run_in_guest(section: Section, kernel: str,
                 variables: dict[str, str]) -> subprocess.CompletedProcess[str]:
    layout = section.layout("x2apic" in variables.get("KERNEL_ABILITIES", "").split())
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "tests")
        for folder in ("bin", "harness/lib", section.subject):
            shutil.copytree(suite() / folder, copy / folder)
        shutil.copy(suite() / "run-suite", copy)
        return capture([PHIVM, "--kernel", kernel, "--add", copy, *layout, *section.phivm,
                        *(["--strict"] if section.strict else []), "--",
                        "env", *map("=".join, variables.items()), "/opt/tests/run-suite",
                        *(f"{section.subject}/{name}" for name in section.guest)])


def judge(section: Section, able: abilities.Abilities,
          run: subprocess.CompletedProcess[str]) -> list[Result]:
    results: list[Result] = []
    notes: list[str] = []
    lines = run.stdout.splitlines()
    for line in lines:
        if match := RESULT.fullmatch(line):
            verdict, program, test, skip = match.groups()
            if skip and (excuse := able.excuse(skip)):
                skip = excuse
            elif skip is not None and not section.expects_skip(program, test):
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


def abilities_for(section: Section, kernel: str) -> abilities.Abilities:
    if not section.uses_kernel:
        return abilities.Abilities("", {}, frozenset())
    able = abilities.of(kernel)
    for need in section.needs:
        if not able.knows(need):
            raise PlanError(f"[{section.name}]: no ability is called '{need}'; "
                            "--abilities names them")
    return able


def run(section: Section, kernel: str, able: abilities.Abilities) -> list[Result]:
    if reasons := list(filter(None, map(able.unmet, section.needs))):
        return [Result(program, True, "; ".join(reasons), [])
                for program in section.guest + section.host]
    start = run_in_guest if section.guest else run_on_host
    variables = {"KERNEL_ABILITIES": " ".join(sorted(able.present))} if section.uses_kernel else {}
    return judge(section, able, start(section, kernel, variables))
