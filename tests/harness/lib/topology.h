/* SPDX-License-Identifier: GPL-2.0 */
/* Where CPUs and memory are. On a real machine no number says it. */
#ifndef TESTS_TOPOLOGY_H
#define TESTS_TOPOLOGY_H

#define TILE_THREADS	8

enum memory_kind { ANY_MEMORY, DDR, MCDRAM };

/* The node of that kind that is nearest to the caller's CPU, or -ENODEV. */
int node_with(enum memory_kind kind);

/* -ENODEV for a CPU that is offline. */
int apic_id_of(int cpu);
int tile_of(int cpu);

/* Fills @cpus with those that are online on @tile, by APIC ID, and returns their number. */
int cpus_of_tile(int tile, int cpus[TILE_THREADS]);

/* Another thread of the same core, or -ENODEV. */
int sibling_of(int cpu);

#endif
