// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* perf's generic events, which the kernel maps to each chip's own. */
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

#include "cache.h"
#include "generic.h"
#include "key.h"
#include "sources.h"

/* Newer than the card's headers. */
#define NEW_HARDWARE(id, number)	"PERF_COUNT_HW_" #id, PERF_TYPE_HARDWARE, number
#define NEW_SOFTWARE(id, number)	"PERF_COUNT_SW_" #id, PERF_TYPE_SOFTWARE, number

#define HARDWARE(id)	NEW_HARDWARE(id, PERF_COUNT_HW_##id)
#define SOFTWARE(id)	NEW_SOFTWARE(id, PERF_COUNT_SW_##id)
#define CACHE(cache, operation, result)					\
	.libpfm_name = "", .type = PERF_TYPE_HW_CACHE,					\
	.config = PERF_COUNT_HW_CACHE_##cache |				\
		  PERF_COUNT_HW_CACHE_OP_##operation << 8 |		\
		  PERF_COUNT_HW_CACHE_RESULT_##result << 16

static const struct generic {
	const char *name, *libpfm_name;
	uint32_t type;
	uint64_t config;
	const char *meaning;		/* NULL for one that is not worth listing */
} generics[] = {
	{ "cycles", HARDWARE(CPU_CYCLES), "core cycles while not halted" },
	{ "cpu-cycles", HARDWARE(CPU_CYCLES), "the same as cycles" },
	{ "instructions", HARDWARE(INSTRUCTIONS), "instructions" },
	{ "branches", HARDWARE(BRANCH_INSTRUCTIONS), "branch instructions" },
	{ "branch-instructions", HARDWARE(BRANCH_INSTRUCTIONS), "the same as branches" },
	{ "branch-misses", HARDWARE(BRANCH_MISSES), "mispredicted branches" },
	{ "cache-references", HARDWARE(CACHE_REFERENCES), "accesses to L2, or to L1 on the card" },
	{ "cache-misses", HARDWARE(CACHE_MISSES), "misses in L2, or in L1 on the card" },
	{ "bus-cycles", HARDWARE(BUS_CYCLES), "bus cycles; not on the card" },
	{ "ref-cycles", NEW_HARDWARE(REF_CPU_CYCLES, 9),
	  "cycles of the reference clock; not on the card" },
	{ "L1-dcache-loads", CACHE(L1D, READ, ACCESS), "loads" },
	{ "L1-dcache-load-misses", CACHE(L1D, READ, MISS), "loads that miss L1" },
	{ "L1-dcache-stores", CACHE(L1D, WRITE, ACCESS), "stores" },
	{ "L1-dcache-store-misses", CACHE(L1D, WRITE, MISS), "stores that miss L1" },
	{ "L1-dcache-prefetches", CACHE(L1D, PREFETCH, ACCESS), "prefetches into L1" },
	{ "L1-dcache-prefetch-misses", CACHE(L1D, PREFETCH, MISS), "prefetches that miss L1" },
	{ "L1-icache-loads", CACHE(L1I, READ, ACCESS), "instruction fetches" },
	{ "L1-icache-load-misses", CACHE(L1I, READ, MISS), "instruction fetches that miss L1" },
	{ "LLC-loads", CACHE(LL, READ, ACCESS), "loads that reach L2" },
	{ "LLC-load-misses", CACHE(LL, READ, MISS), "loads that miss L2" },
	{ "LLC-stores", CACHE(LL, WRITE, ACCESS), "stores that reach L2" },
	{ "LLC-store-misses", CACHE(LL, WRITE, MISS), "stores that miss L2" },
	{ "LLC-prefetches", CACHE(LL, PREFETCH, ACCESS), "prefetches into L2" },
	{ "LLC-prefetch-misses", CACHE(LL, PREFETCH, MISS), "prefetches that miss L2" },
	{ "dTLB-loads", CACHE(DTLB, READ, ACCESS), "data TLB lookups for loads" },
	{ "dTLB-load-misses", CACHE(DTLB, READ, MISS), "loads that miss the data TLB" },
	{ "dTLB-stores", CACHE(DTLB, WRITE, ACCESS), "data TLB lookups for stores" },
	{ "dTLB-store-misses", CACHE(DTLB, WRITE, MISS), "stores that miss the data TLB" },
	{ "iTLB-loads", CACHE(ITLB, READ, ACCESS), "instruction TLB lookups" },
	{ "iTLB-load-misses", CACHE(ITLB, READ, MISS), "misses in the instruction TLB" },
	{ "branch-loads", CACHE(BPU, READ, ACCESS), "branch predictions" },
	{ "branch-load-misses", CACHE(BPU, READ, MISS), "wrong branch predictions" },
	{ "task-clock", SOFTWARE(TASK_CLOCK), "nanoseconds on a CPU" },
	{ "page-faults", SOFTWARE(PAGE_FAULTS), "page faults" },
	{ "context-switches", SOFTWARE(CONTEXT_SWITCHES), "context switches" },
	{ "cpu-migrations", SOFTWARE(CPU_MIGRATIONS), "moves to another CPU" },
	{ "cpu-clock", SOFTWARE(CPU_CLOCK), "nanoseconds, by the CPU's own timer" },
	{ "minor-faults", SOFTWARE(PAGE_FAULTS_MIN), "page faults that needed no I/O" },
	{ "major-faults", SOFTWARE(PAGE_FAULTS_MAJ), "page faults that needed I/O" },
	{ "faults", SOFTWARE(PAGE_FAULTS), NULL },
	{ "cs", SOFTWARE(CONTEXT_SWITCHES), NULL },
	{ "migrations", SOFTWARE(CPU_MIGRATIONS), NULL },
	{ "alignment-faults", SOFTWARE(ALIGNMENT_FAULTS), NULL },
	{ "emulation-faults", SOFTWARE(EMULATION_FAULTS), NULL },
	{ "dummy", NEW_SOFTWARE(DUMMY, 9), NULL },
	{ "bpf-output", NEW_SOFTWARE(BPF_OUTPUT, 10), NULL },
	{ "cgroup-switches", NEW_SOFTWARE(CGROUP_SWITCHES, PHI_COUNT_SW_CGROUP_SWITCHES), NULL },
	{ "stalled-cycles-frontend", NEW_HARDWARE(STALLED_CYCLES_FRONTEND, 7), NULL },
	{ "idle-cycles-frontend", NEW_HARDWARE(STALLED_CYCLES_FRONTEND, 7), NULL },
	{ "stalled-cycles-backend", NEW_HARDWARE(STALLED_CYCLES_BACKEND, 8), NULL },
	{ "idle-cycles-backend", NEW_HARDWARE(STALLED_CYCLES_BACKEND, 8), NULL },
};

bool phi_generic_event(const char *name, struct phi_event *event)
{
	char key[PHI_MAX_EVENT_TEXT], candidate[PHI_MAX_EVENT_TEXT];

	phi_name_key(name, key);
	for (size_t i = 0; i < ARRAY_SIZE(generics); i++) {
		phi_name_key(generics[i].name, candidate);
		if (!strcmp(candidate, key) || !strcmp(generics[i].libpfm_name, key)) {
			event->type = generics[i].type;
			event->config[0] = generics[i].config;
			return true;
		}
	}
	return phi_cache_event(name, event);
}

bool phi_generic_name(const struct phi_event *event, char name[PHI_MAX_NAME])
{
	for (size_t i = 0; i < ARRAY_SIZE(generics); i++) {
		if (generics[i].type == event->type && generics[i].config == event->config[0])
			return snprintf(name, PHI_MAX_NAME, "%s", generics[i].name);
	}
	return event->type == PERF_TYPE_HW_CACHE && phi_cache_name(event->config[0], name);
}

bool phi_generic_resolve(struct phi_event *event)
{
	/* By PERF_COUNT_HW_*; the last is ref-cycles. No generic event has the code 0. */
	static const uint16_t codes[][10] = {
		[PHI_KNC] = { 0x002a, 0x0016, 0x0028, 0x0029, 0x0012, 0x002b },
		[PHI_KNL] = { 0x003c, 0x00c0, 0x4f2e, 0x412e, 0x00c4, 0x00c5, 0x013c,
			      [9] = 0x0300 },
	};

	if (event->type == PERF_TYPE_HARDWARE && codes[event->chip][event->config[0]]) {
		event->type = PERF_TYPE_RAW;
		event->config[0] = codes[event->chip][event->config[0]];
	}
	return event->type == PERF_TYPE_RAW;
}

int phi_catalog_add_generic(struct phi_catalog *catalog, enum phi_chip chip)
{
	int error = 0;

	for (size_t i = 0; !error && i < ARRAY_SIZE(generics); i++) {
		struct phi_entry entry = {
			.name = generics[i].name,
			.meaning = generics[i].meaning,
			.unit = phi_units(chip),
			.type = generics[i].type,
			.config = { generics[i].config },
		};

		if (entry.meaning)
			error = phi_catalog_add(catalog, &entry);
	}
	return error;
}
