# SPDX-License-Identifier: GPL-2.0
"""What to run: the sections of every subject's plan.ini."""

import configparser
import shlex
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
KEYS = {"phivm", "guest", "host", "kernels", "may-skip", "strict", "tier", "timeout"}
HOST_TIMEOUT = 7200


class PlanError(Exception):
    pass


@dataclass(frozen=True)
class Section:
    subject: str
    name: str
    phivm: list[str]
    guest: list[str]
    host: list[str]
    kernels: list[str]
    may_skip: list[str]
    strict: bool
    slow: bool
    timeout: int

    @property
    def own_kernel(self) -> str | None:
        return self.phivm[self.phivm.index("--kernel") + 1] if "--kernel" in self.phivm else None

    @property
    def tests_the_given_kernel(self) -> bool:
        return not self.own_kernel and self.kernels != ["none"]

    def applies_to(self, release: str) -> bool:
        return self.kernels == ["none"] or any(fnmatchcase(release, k) for k in self.kernels)

    def expects_skip(self, release: str, program: str, test: str) -> bool:
        return any(fnmatchcase(f"{release}:{program}:{test}", skip) for skip in self.may_skip)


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
    return Section(file.parent.name, values.name, shlex.split(values.get("phivm", "")),
                   values.get("guest", "").split(), values.get("host", "").split(),
                   values.get("kernels", "*").split(), values.get("may-skip", "").split(),
                   values.getboolean("strict", True), "tier" in values,
                   values.getint("timeout", HOST_TIMEOUT))


def sections() -> list[Section]:
    found: list[Section] = []
    for file in sorted(TESTS.glob("*/plan.ini")):
        parser = configparser.ConfigParser(inline_comment_prefixes=[";"], interpolation=None)
        try:
            parser.read(file)
            found += [read_section(file, parser[name]) for name in parser.sections()]
        except (configparser.Error, ValueError) as error:
            raise PlanError(f"{file}: {error}")
    return found
