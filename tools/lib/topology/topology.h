/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The chip, its CPUs and its memory. No number of a CPU, core or node is taken for granted. */
#ifndef PHI_TOPOLOGY_H
#define PHI_TOPOLOGY_H

#include "base/base.h"

/* Knights Mill has the PMU of Knights Landing. */
enum phi_chip { PHI_OTHER, PHI_KNC, PHI_KNL };

/* By CPUID, so it needs no /proc and ignores phi_sysroot. */
enum phi_chip phi_this_chip(void);
/* "Knights Landing", and "knl". */
const char *phi_chip_name(enum phi_chip chip);
const char *phi_chip_id(enum phi_chip chip);

struct phi_processor {
	unsigned int family, model;
	enum phi_chip chip;
	const char *name;
};

/* From /proc/cpuinfo. Returns 0 or -errno. */
int phi_read_processor(struct phi_processor *processor);

#define PHI_MAX_CPUS 4096

/* These fill @cpus and return how many, or -1. A list is such as "0-3,8". */
int phi_parse_cpu_list(const char *text, int cpus[PHI_MAX_CPUS]);
int phi_online_cpus(int cpus[PHI_MAX_CPUS]);
/* The online threads of the core that @cpu is on, itself among them. */
int phi_core_siblings(int cpu, int cpus[PHI_MAX_CPUS]);
/* Its core's ID, which keeps the holes of absent tiles; or -1. */
int phi_core_of(int cpu);

/* On Knights Landing. That a tile has the CHA of its number is derived, and not measured. */
#define PHI_CORES_PER_TILE	2
#define PHI_TILES		38
#define PHI_MESH_ROWS		9
#define PHI_MESH_COLUMNS	6

enum { PHI_STOP_EDC = -1, PHI_STOP_IMC = -2, PHI_STOP_OTHER = -3 };

/* At each stop the number of a CHA, or one of those. */
extern const signed char phi_mesh[PHI_MESH_ROWS][PHI_MESH_COLUMNS];

/* Top left, top right, bottom left, bottom right. */
static inline int phi_quadrant_of(int cha)
{
	return cha % 4;
}

/* The part of evenly spread addresses that the hash gives to a CHA. */
double phi_cha_even_share(int cha);

#define PHI_LINE_BYTES 64

/* What the firmware has made of Knights Landing's MCDRAM. */
enum phi_memory_mode { PHI_MEMORY_FLAT, PHI_MEMORY_CACHE, PHI_MEMORY_HYBRID, PHI_MEMORY_UNKNOWN };

/* By mode, up to NULL. */
extern const char *const phi_memory_mode_names[];

/* The size of all NUMA nodes without CPUs: one, or under sub-NUMA clustering two or four. */
uint64_t phi_addressable_mcdram_kib(void);

#define PHI_MAX_NODES 64

struct phi_node {
	int number;
	bool is_mcdram;
	uint64_t total_kib, free_kib;
	uint64_t spills;	/* how often a page that was meant for it went elsewhere */
};

/* Returns how many there are. */
int phi_nodes(struct phi_node nodes[PHI_MAX_NODES]);
/* As phi_online_cpus(). */
int phi_node_cpus(int node, int cpus[PHI_MAX_CPUS]);
/* By distance, among the @count @nodes of phi_nodes(). -1 if there is no MCDRAM. */
int phi_nearest_mcdram(int node, const struct phi_node *nodes, int count);

/* The time stamp counter, which runs at the chip's nominal clock. */
#ifdef __x86_64__
static inline uint64_t phi_ticks(void)
{
	return __builtin_ia32_rdtsc();
}
#else
uint64_t phi_ticks(void);
#endif

/* Measured from the first call of either, and over 2 ms at least. */
void phi_start_timing_ticks(void);
double phi_ticks_per_second(void);

/* Under mpirun or srun; or else -1. */
int phi_rank(void);
/* False for all ranks of a node but one. */
bool phi_rank_leads_node(void);
const char *phi_host(void);

/* A file's name, with %r for the rank, %h for the host and %p for the process. To be freed. */
char *phi_expand_pattern(const char *pattern);
bool phi_pattern_has(const char *pattern, const char *letters);

#endif
