# SPDX-License-Identifier: GPL-2.0
"""Which CPUs a machine has: their APIC IDs, in the order in which Linux numbers them."""

import math
from dataclasses import dataclass

THREADS_PER_CORE = 4
KNL_TILES = 38
# The highest APIC ID that needs no x2APIC, which only the real layouts have.
MAX_PLAIN_CPUS = 255


@dataclass(frozen=True)
class Part:
    """On Knights Corner a core stands for a tile: each has an L2 of its own."""

    cpu: str
    # The first one boots.
    tiles: list[int]
    ids_per_tile: int = 8

    @property
    def threads(self) -> int:
        return len(self.tiles) * self.ids_per_tile


def _knl_without(*absent: int) -> Part:
    return Part("knl", [tile for tile in range(KNL_TILES) if tile not in absent])


# From CPUID dumps, but for the 7250, which has its commonest pattern of absent tiles.
PARTS = {
    "7210": _knl_without(2, 4, 8, 27, 33, 37),
    "7210-no-tile0": _knl_without(0, 2, 8, 27, 33, 37),
    "7250": _knl_without(2, 8, 27, 37),
    "7290": _knl_without(8, 17),
    "se10p": Part("knc", [60, *range(60)], THREADS_PER_CORE),
}

# Which MCDRAM node each cluster has. As on a real 7210, it is not always n + 4.
REAL_MCDRAM_NODES = {1: [1], 2: [2, 3], 4: [4, 5, 7, 6]}


@dataclass(frozen=True)
class Layout:
    apic_ids: list[int]
    # For each CPU, which is also its DDR node.
    clusters: list[int]
    # For each cluster.
    mcdram_nodes: list[int]
    ids_per_core: int
    ids_per_tile: int
    enabled_tiles: int
    x2apic: bool


def plain(cpus: int, clusters: int, cpus_per_tile: int) -> Layout:
    """Dense IDs, for a kernel that knows no x2APIC."""
    if cpus > MAX_PLAIN_CPUS:
        raise ValueError(f"the number of CPUs must be from 1 to {MAX_PLAIN_CPUS}, not {cpus}; "
                         "--machine allows more")
    if cpus % clusters:
        raise ValueError(f"{cpus} CPUs cannot be shared evenly among {clusters} clusters")
    share = cpus // clusters
    if clusters > 1:
        cpus_per_tile = math.gcd(cpus_per_tile, share)
    return Layout(list(range(cpus)), [cpu // share for cpu in range(cpus)],
                  list(range(clusters, 2 * clusters)),
                  math.gcd(cpus, THREADS_PER_CORE, cpus_per_tile), cpus_per_tile,
                  math.ceil(cpus / cpus_per_tile), False)


def _far_apart(tiles: list[int]) -> list[int]:
    """The first, the last, and then always the one that is farthest from those before it."""
    order = tiles[:1]
    while len(order) < len(tiles):
        order.append(max(tiles, key=lambda tile: min(abs(tile - other) for other in order)))
    return order


def _tiles_in_turn(part: Part, clusters: int) -> list[int]:
    """One of each cluster, then a second of each, and so on. The boot tile is the first."""
    order = _far_apart(part.tiles)
    return sorted(order, key=lambda tile: sum(
        other % clusters == tile % clusters for other in order[:order.index(tile)]))


def _chosen_ids(part: Part, cpus: int, clusters: int, cpus_per_tile: int | None) -> list[int]:
    firsts = [tile * part.ids_per_tile for tile in _tiles_in_turn(part, clusters)]
    if cpus_per_tile:
        ids = [first + offset for first in firsts
               for offset in range(min(cpus_per_tile, part.ids_per_tile))]
    else:
        offsets = sorted(range(part.ids_per_tile), key=lambda offset: offset % THREADS_PER_CORE)
        ids = [first + offset for offset in offsets for first in firsts]
    if cpus > len(ids):
        raise ValueError(f"this machine has {len(ids)} CPUs to choose from, not {cpus}")
    return ids[:cpus]


def real(part: Part, cpus: int, clusters: int, cpus_per_tile: int | None) -> Layout:
    """That many of the part's CPUs: far apart, or so many neighbours on each tile."""
    boot_id, *others = _chosen_ids(part, cpus, clusters, cpus_per_tile)

    def cluster(apic_id: int) -> int:
        """Linux numbers nodes as it meets them, so the boot CPU's is 0."""
        return (apic_id // part.ids_per_tile - part.tiles[0]) % clusters

    if part.cpu == "knc":
        ids = [boot_id, *sorted(others)]
    else:
        ids = sorted([boot_id, *others], key=lambda n: (n % THREADS_PER_CORE, cluster(n), n))
    if len(set(map(cluster, ids))) < clusters:
        raise ValueError(f"{cpus} CPUs leave one of the {clusters} clusters empty")
    return Layout(ids, list(map(cluster, ids)), REAL_MCDRAM_NODES[clusters], THREADS_PER_CORE,
                  part.ids_per_tile, len(part.tiles), part.cpu != "knc")
