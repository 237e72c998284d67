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

#define PHI_LINE_BYTES 64

/* What the firmware has made of Knights Landing's MCDRAM. */
enum phi_memory_mode { PHI_MEMORY_FLAT, PHI_MEMORY_CACHE, PHI_MEMORY_HYBRID, PHI_MEMORY_UNKNOWN };

/* By mode, up to NULL. */
extern const char *const phi_memory_mode_names[];

/* The size of all NUMA nodes without CPUs: one, or under sub-NUMA clustering two or four. */
uint64_t phi_addressable_mcdram_kib(void);

#endif
