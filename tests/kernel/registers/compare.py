#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""Compare two traces of scenario.c, and print what differences.ini does not foresee."""

import argparse
import configparser
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

SELECT_ENABLE = 1 << 22
BOX_RESET = 0x3
COUNTER = re.compile(r"counter\d|fixed(\d|\.|$)")
BRACES = re.compile(r"\{([^{}]*)\}")

# By box and register. The box of a core's register is "cpuN".
Registers = dict[tuple[str, str], int]


@dataclass
class Trace:
    moments: dict[str, Registers] = field(default_factory=dict)
    written: set[tuple[str, int]] = field(default_factory=set)


def kind(box: str, register: str) -> str:
    """All boxes of a type go by one name."""
    return register if box.startswith("cpu") else re.sub(r"_\d+$", "", box) + "." + register


def read_trace(stem: str) -> Trace:
    names = dict(line.split() for line in Path(f"{stem}.marks").read_text().splitlines())
    trace = Trace()
    last: Registers = {}
    for line in Path(f"{stem}.trace").read_text().splitlines():
        cpu, operation, _, text, name = line.split()
        if operation == "mark":
            trace.moments[names.pop(text)] = in_use(last, f"cpu{cpu}")
        elif operation.startswith("wr") and not COUNTER.search(name):
            box, _, register = name.rpartition(".")
            # The kernel chooses that address anew at each boot.
            value = int(text != "0x0") if register == "ds_area" else int(text, 16)
            box = box or f"cpu{cpu}"
            last[box, register] = value
            trace.written.add((kind(box, register), value))
    if names or not trace.moments:
        raise SystemExit(f"{stem}.trace lacks marks")
    return trace


def in_use(last: Registers, cpu: str) -> Registers:
    """The registers of the boxes that count, or else the CPU's. A stopped select is 0."""
    live = {(box, register): value for (box, register), value in last.items()
            if not register.startswith("select") or value & SELECT_ENABLE}
    boxes = {box for (box, register), value in live.items()
             if value and register.startswith(("select", "fixed_control"))
             and not box.startswith("cpu")}
    wanted = boxes | {"global"} if boxes else {cpu}
    return {key: value for key, value in live.items() if key[0] in wanted}


def differences(ours: Trace, mainline: Trace) -> Iterator[str]:
    for moment in ours.moments.keys() | mainline.moments.keys():
        left, right = ours.moments[moment], mainline.moments[moment]
        for key in left.keys() | right.keys():
            if left.get(key, 0) != right.get(key, 0):
                yield f"{moment} {kind(*key)} {left.get(key, 0):#x} {right.get(key, 0):#x}"
    for register, value in ours.written - mainline.written:
        yield f"ever {register} {value:#x} never"


def held_in_reset(trace: Trace) -> Iterator[str]:
    for moment, registers in trace.moments.items():
        for (box, register), value in registers.items():
            if register == "control" and box != "global" and value & BOX_RESET:
                yield f"{moment} {kind(box, register)} {value:#x}"


def expand(line: str) -> Iterator[str]:
    if braces := BRACES.search(line):
        for word in braces[1].split(","):
            yield from expand(line[:braces.start()] + word + line[braces.end():])
    elif line:
        yield " ".join(line.split())


def known(chip: str) -> Iterator[str]:
    file = configparser.ConfigParser(interpolation=None)
    file.read_string(Path(__file__).with_name("differences.ini").read_text())
    for name in file.sections():
        section = file[name]
        if not all(section.get(key) for key in ("reason", "source", "values")):
            raise SystemExit(f"[{name}] needs a reason, a source and values")
        if name.startswith(f"{chip}:"):
            for line in section["values"].splitlines():
                yield from expand(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chip", choices=("knl", "knc"))
    for driver in "ours", "mainline":
        parser.add_argument(driver, help="STEM.trace is phivm's, and STEM.marks the scenario's")
    options = parser.parse_args()

    ours = read_trace(options.ours)
    found = set(differences(ours, read_trace(options.mainline)))
    foreseen = set(known(options.chip))
    for verdict, lines in (("reset", set(held_in_reset(ours))), ("new", found - foreseen),
                           ("stale", foreseen - found)):
        for line in sorted(lines):
            print(verdict, line)


if __name__ == "__main__":
    main()
