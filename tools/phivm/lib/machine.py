# SPDX-License-Identifier: GPL-2.0
"""The QEMU options that make a Q35 machine a Xeon Phi."""

import fnmatch
from collections.abc import Container, Iterable
from dataclasses import dataclass
from pathlib import Path

from . import layout

DEFAULT_CPUS = 2
DDR_MIB = 1024
MCDRAM_MIB = 256
# In a second, as logs of a 7250 in cache mode have them.
DDR_BACKGROUND_READS = 1000000

# A chip's identity on a base that TCG emulates fully. Linux skips its uncore drivers when it sees
# a hypervisor.
BASE_CPU = "Nehalem,vendor=GenuineIntel,hypervisor=off,l3-cache=off"
CHIPS = {
    "knl": "family=6,model=0x57,stepping=1,rdtscp=on,model-id=Intel(R) Xeon Phi(TM) x200 (phivm)",
    "knm": "family=6,model=0x85,stepping=0,rdtscp=on,model-id=Intel(R) Xeon Phi(TM) x205 (phivm)",
    "knc": "family=11,model=1,stepping=3,model-id=Intel(R) Xeon Phi(TM) x100 (phivm)",
}
MEMORY_MODES = ("flat", "cache", "hybrid")
CLUSTERS = {"quadrant": 1, "snc2": 2, "snc4": 4}

# What no source settles. Here and in CHOICES the first is the default.
GUESSES = {
    "box-reset": ("pulse", "sticky"),
    "freeze-needs-enable": ("off", "on"),
    "global-freeze-reads": ("1", "0"),
    "status-clear": ("write-1", "write-0"),
    "select-clear": ("all", "memory"),
    "pci-latch": ("off", "on"),
    "cha-count": ("all", "enabled"),
    "cha-filter-reset": ("zero", "open"),
    "cha-tid": ("thread", "tile"),
    "cha-state-event": ("0x34", "0x3d"),
    "tile-cha": ("apic-id", "other"),
    "offcore-scope": ("tile", "core", "thread"),
    "offcore-counter": ("any", "tied"),
    "offcore-snoop": ("needed", "optional"),
    "core-enable-reset": ("on", "off"),
    "cpu-online": ("keeps", "clears"),
    "illegal-msr": ("ignored", "faults"),
    "knc-lvt-mask": ("off", "on"),
    "knc-spflt": ("pauses", "inert"),
    "knc-select-19": ("reserved", "stored"),
}
CHOICES = GUESSES | {
    "full-width": ("on", "off"),
    "meter": ("off", "on"),
    "stalls": ("off", "on"),
    "prefetch": ("off", "on"),
    "dram-energy": ("on", "off"),
    "cpus-per-tile": ("8", "4", "2", "1"),
    "cluster": tuple(CLUSTERS),
    "mcdram-cache-mib": ("8", "1", "2", "4", "16", "32", "64", "128", "256"),
}
NUMBERS = {"core-scale": range(1, (1 << 24) + 1), "uncore-scale": range(1, (1 << 24) + 1),
           "cpu-model": range(1, 0x100), "ddr-background": range(1000000001),
           "package-watts": range(1, 1000001)}
# Those that the device takes as they are.
DEVICE_PROPERTIES = ("full-width", "meter", "stalls", "prefetch", "dram-energy", "package-watts",
                     "core-scale", "uncore-scale")

PCI_BOXES = {"m2pcie", "irp"} | {
    f"{kind}_{index}" for kind, count in
    (("imc", 6), ("imc_uclk", 2), ("edc_uclk", 8), ("edc_eclk", 8)) for index in range(count)}
BOXES = PCI_BOXES | {"ubox", "pcu"} | {f"cha_{index}" for index in range(38)}

# Faults that take an argument, with its default.
BOX_FAULTS = {"absent-box": "imc_2", "all-ones": "edc_eclk_0", "no-extended-config": "imc_2"}
MSR_FAULTS = {"msr-fault": "0xe0c", "late-msr-fault": "0xe08"}
PLAIN_FAULTS = ("near-wrap", "carry", "global-freeze", "boxes-frozen", "boxes-running",
                "core-running")
KNC_FAULTS = (*MSR_FAULTS, "core-running")


@dataclass(frozen=True)
class Machine:
    cpu: str
    # One of layout.PARTS, or empty for dense IDs.
    part: str
    # 0 for all of the part's.
    cpus: int
    memory: str
    faults: list[str]
    properties: list[str]


def _choose(what: str, value: str, choices: Iterable[str]) -> None:
    if value not in choices:
        raise ValueError(f"unknown {what} '{value}'; choose from {', '.join(choices)}")


def _number(what: str, text: str, allowed: Container[int], expected: str) -> int:
    try:
        number = int(text, 0)
    except ValueError:
        number = -1
    if number not in allowed:
        raise ValueError(f"{what} must be {expected}, not '{text}'")
    return number


def _split(text: str) -> tuple[str, str]:
    name, _, value = text.lower().partition("=")
    return name.strip(), value.strip()


def _settings(properties: list[str]) -> dict[str, str]:
    """Those that were given."""
    settings = {}
    for name, value in map(_split, properties):
        _choose("property", name, (*CHOICES, *NUMBERS))
        if name in NUMBERS:
            allowed = NUMBERS[name]
            value = str(_number(name, value, allowed, f"from {allowed[0]} to {allowed[-1]}"))
        else:
            _choose(f"value of {name}", value, CHOICES[name])
        settings[name] = value
    return settings


def _fault_value(name: str, argument: str) -> str:
    if name in MSR_FAULTS:
        return hex(_number(name, argument or MSR_FAULTS[name], range(1 << 32), "an MSR's number"))
    if name in BOX_FAULTS:
        boxes = fnmatch.filter(BOXES if name == "absent-box" else PCI_BOXES,
                               argument.removeprefix("uncore_") or BOX_FAULTS[name])
        if not boxes:
            kind = "a box" if name == "absent-box" else "a PCI box"
            raise ValueError(f"{name} needs {kind} such as {BOX_FAULTS[name]}, not '{argument}'")
        return ":".join(sorted(boxes))
    if argument:
        raise ValueError(f"the fault {name} takes no argument")
    return "on"


def _fault_properties(cpu: str, faults: list[str]) -> dict[str, str]:
    values: dict[str, set[str]] = {}
    for name, argument in map(_split, faults):
        _choose("fault", name, (*BOX_FAULTS, *MSR_FAULTS, *PLAIN_FAULTS))
        if cpu == "knc" and name not in KNC_FAULTS:
            raise ValueError(f"the fault {name} needs an uncore, which knc lacks")
        values.setdefault(name, set()).add(_fault_value(name, argument))
    return {name: ":".join(sorted(value)) for name, value in values.items()}


def _layout(machine: Machine, clusters: int, cpus_per_tile: int | None) -> layout.Layout:
    if not machine.part:
        most = layout.THREADS_PER_CORE if machine.cpu == "knc" else 8
        return layout.plain(machine.cpus or DEFAULT_CPUS, clusters,
                            min(cpus_per_tile or most, most))
    part = layout.PARTS[machine.part]
    if (part.cpu == "knc") != (machine.cpu == "knc"):
        raise ValueError(f"the {machine.part} is a {part.cpu}, not a {machine.cpu}")
    return layout.real(part, machine.cpus or part.threads, clusters, cpus_per_tile)


def _distance(source: int, target: int, mcdram_nodes: list[int]) -> int:
    """As real firmware has them: MCDRAM is farther than any DDR, so it is not used unasked."""
    if target not in mcdram_nodes:
        return 21
    return 31 if mcdram_nodes.index(target) == source else 41


def _numa(cpus: layout.Layout, mcdram_mib: int) -> list[str]:
    """The DDR nodes with their CPUs, then the MCDRAM nodes."""
    clusters = len(cpus.mcdram_nodes)
    sizes = [DDR_MIB // clusters] * clusters
    if mcdram_mib:
        sizes += [mcdram_mib // clusters] * clusters
    words = []
    for node, size in enumerate(sizes):
        members = "".join(f",cpus={cpu}" for cpu, own in enumerate(cpus.clusters) if own == node)
        words += ["-object", f"memory-backend-ram,id=node{node},size={size}M",
                  "-numa", f"node,nodeid={node},memdev=node{node}{members}"]
    for source in range(len(sizes)):
        for target in range(source + 1, len(sizes)):
            distance = _distance(source, target, cpus.mcdram_nodes)
            words += ["-numa", f"dist,src={source},dst={target},val={distance}"]
    return words


def _processors(machine: Machine, cpus: layout.Layout, other_model: str | None) -> list[str]:
    identity = CHIPS[machine.cpu]
    if other_model:
        identity = f"family=6,model={other_model},model-id=Intel(R) CPU (phivm)"
    words = ["-M", f"phi,sata=off,apic-ids={':'.join(map(str, cpus.apic_ids))}",
             "-smp", str(len(cpus.apic_ids))]
    if cpus.x2apic:
        # Without a hypervisor, Linux uses IDs past 255 only with interrupt remapping.
        identity += ",x2apic=on"
        words += ["-device", "intel-iommu,intremap=on,eim=on"]
    elif machine.part:
        # A card has no topology leaf.
        identity += ",level=4"
    return [*words, "-cpu", f"{BASE_CPU},{identity}"]


def qemu_arguments(machine: Machine, trace: Path | None, errors: Path) -> list[str]:
    """All but firmware, kernel and serial ports. Raises ValueError for an impossible machine."""
    given = _settings(machine.properties)
    settings = {name: choices[0] for name, choices in CHOICES.items()} | given
    clusters = CLUSTERS[settings["cluster"]]
    if machine.cpu == "knc" and (machine.memory != "flat" or clusters > 1):
        raise ValueError("knc has neither MCDRAM nor clusters")
    cpus = _layout(machine, clusters, int(given.get("cpus-per-tile", 0)) or None)

    device = {name: settings[name] for name in DEVICE_PROPERTIES if name in settings}
    device |= {"ids-per-core": str(cpus.ids_per_core), "ids-per-tile": str(cpus.ids_per_tile),
               "enabled-tiles": str(cpus.enabled_tiles), "errors": str(errors),
               "guesses": ":".join(f"{name}={settings[name]}" for name, answers in GUESSES.items()
                                   if settings[name] != answers[0])}
    device |= _fault_properties(machine.cpu, machine.faults)
    if trace:
        device["trace"] = str(trace)
    if "cpu-model" in settings:
        device["uncore"] = "off"

    mcdram_mib = 0
    if machine.cpu == "knc":
        device["knc"] = "on"
    elif machine.memory != "cache":
        mcdram_mib = MCDRAM_MIB
        device["mcdram-base"] = f"{DDR_MIB}M"
    if machine.memory != "flat":
        device["mcdram-cache-size"] = f"{settings['mcdram-cache-mib']}M"
        device["ddr-background"] = settings.get("ddr-background", str(DDR_BACKGROUND_READS))

    options = (f"{name}={value.replace(',', ',,')}" for name, value in device.items())
    return ["-accel", "tcg,thread=multi", *_processors(machine, cpus, settings.get("cpu-model")),
            "-m", f"{DDR_MIB + mcdram_mib}M", *_numa(cpus, mcdram_mib),
            "-device", ",".join(("phi-pmu", *options))]
