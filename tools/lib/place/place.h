/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What "phipmu place" shares with the library that it loads into a program. */
#ifndef PHI_PLACE_H
#define PHI_PLACE_H

#include <limits.h>

#include "topology/topology.h"

#define PHI_PLACE_LIBRARY	"libphipmu-place.so"
/* One of the two is set: to profile, or to apply a plan. Each names a file. */
#define PHI_PLACE_SOCKET	"PHIPMU_PLACE_SOCKET"
#define PHI_PLACE_TABLE		"PHIPMU_PLACE_TABLE"

#define PHI_PAGE_BYTES		4096
/* A smaller block shares its pages with others, and costs one comparison. */
#define PHI_LEAST_BLOCK		(64 * 1024)
#define PHI_STACK_DEPTH		12

/*
 * A spot is an address as every run of one build has it: a hash of its module's
 * build ID, and the offset in that module.
 */
#define PHI_SPOT_OFFSET_BITS	40
#define PHI_SPOT_OFFSET		GENMASK_ULL(PHI_SPOT_OFFSET_BITS - 1, 0)
#define PHI_SPOT_MODULE		(~PHI_SPOT_OFFSET)

/* The callers of an allocation, but for those in the runtime libraries. Zeros fill it. */
struct phi_stack {
	uint64_t spots[PHI_STACK_DEPTH];
};

static inline uint64_t phi_site_key(const struct phi_stack *stack)
{
	return phi_hash(stack, sizeof(*stack));
}

/* The last two wait for a byte in reply, by when the samples so far have found their sites. */
enum phi_news_kind { PHI_NEWS_MODULE, PHI_NEWS_BLOCK, PHI_NEWS_RELEASE, PHI_NEWS_FORK };

struct phi_news {
	enum phi_news_kind kind;
	int parent;
	uint64_t start, end;		/* of a module, its variables */
	union {
		struct phi_stack stack;
		struct {
			uint64_t spot, bias;
			char path[PATH_MAX];
		} module;
	};
};

/* Bytes in MCDRAM. All the processes of a run change these, atomically. */
struct phi_quota {
	uint64_t limit, used, peak;
};

struct phi_order {
	uint64_t key;			/* of a site; of a static array, its spot */
	uint64_t array_size;		/* of a static array; or else 0 */
	bool was_reached;
	struct phi_quota quota;
};

struct phi_table {
	struct phi_quota budget;
	bool was_loaded, ran_out_of_budget, had_too_many_blocks;
	int error;			/* of mbind() */
	unsigned char node_of_cpu[PHI_MAX_CPUS];
	size_t size;
	struct phi_order orders[];	/* sorted by key */
};

static inline int phi_compare_orders(const void *first, const void *second)
{
	const struct phi_order *a = first, *b = second;

	return (a->key > b->key) - (a->key < b->key);
}

/* Ranges of addresses that do not overlap. */
struct phi_block {
	uint64_t start, end;
	void *owner;
	bool is_inherited;
};

struct phi_blocks {
	void *root;
	size_t size;
};

struct phi_block *phi_block_at(const struct phi_blocks *blocks, uint64_t address);
/* False if memory runs out. Its range has to be free. */
bool phi_blocks_add(struct phi_blocks *blocks, const struct phi_block *block);
/* Frees a range, and calls @gone with each piece that was in it. */
void phi_blocks_cut(struct phi_blocks *blocks, uint64_t start, uint64_t end,
		    void (*gone)(const struct phi_block *piece));

#endif
