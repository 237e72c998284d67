# SPDX-License-Identifier: GPL-2.0
"""Runs the machine, and tells from its console how the run ended."""

import re
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from . import Error

# loglevel=5: warnings reach the console, which they would not with "quiet".
# tsc=reliable and no_timer_check: emulated time would fail the kernel's calibration checks.
# tsc_early_khz: the model's rate, which a kernel that is preempted may measure far too low.
# panic=1 with -no-reboot ends QEMU. The watchdog would hold a counter unasked.
KERNEL_ARGUMENTS = ("console=ttyS0", "loglevel=5", "panic=1", "oops=panic", "tsc=reliable",
                    "tsc_early_khz=2000000", "no_timer_check", "nmi_watchdog=0")
MAX_COMMAND_LINE = 2047

# As guest/root/init sets them up: each has an interrupt line to itself.
SERIAL_PORTS = (("console", 4), ("stdout", 3), ("stderr", 6), ("spare", 7))

EXIT_LINE = re.compile(r"phivm: exit status (\d+)")
KERNEL_WARNING = re.compile(
    r"WARNING:|BUG:|Oops|Call Trace:|unchecked MSR access|UBSAN:|NMI received for unknown reason"
    r"|irq loop stuck")
CONSOLE_TAIL_LINES = 40


class Timeout(Error):
    pass


@dataclass(frozen=True)
class Wiring:
    console: Path
    interactive: bool
    socket: Path | None


def option_text(path: Path) -> str:
    """In QEMU's option syntax a comma is written twice."""
    return str(path).replace(",", ",,")


def serial_arguments(wiring: Wiring, stdout: int, stderr: int) -> list[str]:
    backends = {
        "console": f"file,path={option_text(wiring.console)}",
        "stdout": "stdio,signal=off" if wiring.interactive else f"file,path=/dev/fd/{stdout}",
        "stderr": f"file,path=/dev/fd/{stderr}",
        "spare": (f"socket,server=on,wait=off,path={option_text(wiring.socket)}"
                  if wiring.socket else "null"),
    }
    return [word for index, (name, irq) in enumerate(SERIAL_PORTS) for word in (
        "-chardev", f"{backends[name]},id={name}",
        "-device", f"isa-serial,chardev={name},index={index},irq={irq}")]


def command_line(extra: list[str]) -> str:
    line = " ".join([*KERNEL_ARGUMENTS, *extra])
    if len(line) > MAX_COMMAND_LINE:
        raise Error(f"--append: the kernel takes {MAX_COMMAND_LINE} characters, not {len(line)}")
    return line


def relay(stack: ExitStack, stream: TextIO) -> int:
    """A pipe to one of our streams. QEMU would truncate a file that it reopened by name."""
    process = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=stream))
    assert process.stdin
    return process.stdin.fileno()


def console_lines(wiring: Wiring) -> list[str]:
    return wiring.console.read_text(errors="replace").splitlines()


def with_console(wiring: Wiring, problem: str) -> str:
    return "\n".join([f"{problem}; its console ends with:",
                      *console_lines(wiring)[-CONSOLE_TAIL_LINES:]])


def run(qemu: list[str], wiring: Wiring, timeout: float | None) -> int:
    """The exit status of the guest's command. A guest that never reports one has failed."""
    with ExitStack() as stack:
        pipes = relay(stack, sys.stdout), relay(stack, sys.stderr)
        try:
            # setpriv: the machine must not outlive a phivm that is killed.
            machine = subprocess.run(
                ["setpriv", "--pdeathsig", "KILL", *qemu, "-nodefaults", "-no-user-config",
                 "-display", "none", "-no-reboot", *serial_arguments(wiring, *pipes)],
                stdin=None if wiring.interactive else subprocess.DEVNULL, pass_fds=pipes,
                stderr=subprocess.PIPE, text=True, timeout=timeout)
        except subprocess.TimeoutExpired:
            raise Timeout(with_console(wiring, f"the guest did not finish in {timeout:g} s"))
    if machine.returncode:
        raise Error(f"QEMU failed with status {machine.returncode}: {machine.stderr.strip()}")
    statuses = EXIT_LINE.findall("\n".join(console_lines(wiring)))
    if not statuses:
        raise Error(with_console(wiring, "the guest stopped before its command had finished"))
    return int(statuses[-1])


def kernel_warnings(wiring: Wiring) -> list[str]:
    """The console from the first warning on."""
    lines = console_lines(wiring)
    first = next((n for n, line in enumerate(lines) if KERNEL_WARNING.search(line)), len(lines))
    return lines[first:]
