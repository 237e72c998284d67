// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

#include "cache.h"

#define MAX_SPELLINGS	6
#define LIBPFM(name)	"PERF_COUNT_HW_CACHE_" name

/* Each in the order of its PERF_COUNT_HW_CACHE_ numbers. */
static const char *const caches[][MAX_SPELLINGS] = {
	{ "L1-dcache", "l1-d", "l1d", "L1-data", LIBPFM("L1D") },
	{ "L1-icache", "l1-i", "l1i", "L1-instruction", LIBPFM("L1I") },
	{ "LLC", "L2", LIBPFM("LL") },
	{ "dTLB", "d-tlb", "Data-TLB", LIBPFM("DTLB") },
	{ "iTLB", "i-tlb", "Instruction-TLB", LIBPFM("ITLB") },
	{ "branch", "bpu", "btb", "bpc", LIBPFM("BPU") },
	{ "node", LIBPFM("NODE") },
};

static const char *const accesses[][MAX_SPELLINGS] = {
	{ "load", "loads", "read" },
	{ "store", "stores", "write" },
	{ "prefetch", "prefetches", "speculative-read", "speculative-load" },
};

static const char *const results[][MAX_SPELLINGS] = {
	{ "refs", "Reference", "ops", "access" },
	{ "misses", "miss" },
};

/* The row that has the word at *@text, which is then passed; or -1. */
static int take_word(const char **text, const char *const rows[][MAX_SPELLINGS], size_t size)
{
	for (size_t row = 0; row < size; row++) {
		for (int i = 0; i < MAX_SPELLINGS && rows[row][i]; i++) {
			size_t length = strlen(rows[row][i]);

			/* Not '_': the card has an L2_READ_MISS of its own. */
			if (strncasecmp(*text, rows[row][i], length) || !strchr("-.", (*text)[length]))
				continue;
			*text += length + ((*text)[length] != '\0');
			return row;
		}
	}
	return -1;
}

/* A word may be repeated, but not contradicted. */
static bool take_choice(const char **text, const char *const rows[][MAX_SPELLINGS], size_t size,
			int *choice)
{
	const char *rest = *text;
	int row = take_word(&rest, rows, size);

	if (row < 0 || (*choice >= 0 && row != *choice))
		return false;
	*choice = row;
	*text = rest;
	return true;
}

bool phi_cache_event(const char *name, struct phi_event *event)
{
	/* Where the result is left out, libpfm4 counts misses and perf accesses. */
	int usual_result = !strncasecmp(name, LIBPFM(""), strlen(LIBPFM("")));
	int cache = take_word(&name, caches, ARRAY_SIZE(caches)), access = -1, result = -1;

	while (take_choice(&name, accesses, ARRAY_SIZE(accesses), &access) ||
	       take_choice(&name, results, ARRAY_SIZE(results), &result))
		;
	if (cache < 0 || *name)
		return false;
	event->type = PERF_TYPE_HW_CACHE;
	event->config[0] = cache | (access < 0 ? 0 : access) << 8 |
			   (result < 0 ? usual_result : result) << 16;
	return true;
}

bool phi_cache_name(uint64_t config, char name[PHI_MAX_NAME])
{
	uint64_t cache = config & 0xff, access = config >> 8 & 0xff, result = config >> 16;

	if (cache >= ARRAY_SIZE(caches) || access >= ARRAY_SIZE(accesses) ||
	    result >= ARRAY_SIZE(results))
		return false;
	snprintf(name, PHI_MAX_NAME, "%s-%s%s", caches[cache][0], accesses[access][!result],
		 result ? "-misses" : "");
	return true;
}
