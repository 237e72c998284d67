# SPDX-License-Identifier: GPL-2.0
"""What to run: the sections of every subject's plan.ini."""

import configparser
import shlex
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from project import TESTS

KEYS = {"phivm", "machine", "guest", "host", "kernels", "needs", "may-skip", "strict", "tier",
        "timeout"}
CARD, PROCESSOR = "se10p", "7250"
DEFAULT_CPUS = "2"
HOST_TIMEOUT = 7200


class PlanError(Exception):
    pass


@dataclass(frozen=True)
class Section:
    subject: str
    name: str
    phivm: list[str]
    machine: str
    guest: list[str]
    host: list[str]
    uses_kernel: bool
    needs: list[str]
    may_skip: list[str]
    strict: bool
    slow: bool
    timeout: int

    @property
    def own_kernel(self) -> str | None:
        return self.phivm[self.phivm.index("--kernel") + 1] if "--kernel" in self.phivm else None

    @property
    def tests_the_given_kernel(self) -> bool:
        return not self.own_kernel and self.uses_kernel

    def layout(self, x2apic: bool) -> list[str]:
        """phivm's options for a real layout, where the kernel can boot on it."""
        if self.machine == "none" or (self.machine != CARD and not x2apic):
            return []
        return ["--machine", self.machine, "--smp", DEFAULT_CPUS]

    def expects_skip(self, program: str, test: str) -> bool:
        return any(fnmatchcase(f"{program}:{test}", skip) for skip in self.may_skip)


def read_section(file: Path, values: configparser.SectionProxy) -> Section:
    where = f"{file}: [{values.name}]"
    if set(values) - KEYS:
        raise PlanError(f"{where}: unknown key {min(set(values) - KEYS)}")
    if bool(values.get("guest")) == bool(values.get("host")):
        raise PlanError(f"{where}: needs either guest or host programs")
    if values.get("tier", "all") != "all":
        raise PlanError(f"{where}: the only tier is 'all'")
    if "timeout" in values and "host" not in values:
        raise PlanError(f"{where}: a guest's limit is phivm's --timeout")
    if values.get("kernels", "none") != "none":
        raise PlanError(f"{where}: kernels can only be 'none'; name abilities in 'needs'")
    if "kernels" in values and "needs" in values:
        raise PlanError(f"{where}: a section that uses no kernel needs no ability")
    may_skip = values.get("may-skip", "").split()
    if any(skip.count(":") != 1 for skip in may_skip):
        raise PlanError(f"{where}: may-skip takes PROGRAM:TEST patterns")
    phivm = shlex.split(values.get("phivm", ""))
    return Section(str(file.parent.relative_to(TESTS)), values.name,
                   phivm, values.get("machine", CARD if "knc" in phivm else PROCESSOR),
                   values.get("guest", "").split(), values.get("host", "").split(),
                   "kernels" not in values, values.get("needs", "").split(), may_skip,
                   values.getboolean("strict", True), "tier" in values,
                   values.getint("timeout", HOST_TIMEOUT))


def sections() -> list[Section]:
    found: list[Section] = []
    for file in sorted(TESTS.glob("*/*/plan.ini")):
        parser = configparser.ConfigParser(inline_comment_prefixes=[";"], interpolation=None)
        try:
            parser.read(file)
            found += [read_section(file, parser[name]) for name in parser.sections()]
        except (configparser.Error, ValueError) as error:
            raise PlanError(f"{file}: {error}")
    return found
