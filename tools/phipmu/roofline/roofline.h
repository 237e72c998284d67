/* SPDX-License-Identifier: GPL-2.0 */
/* The roofs, and the points under them. Rates are in 10^9 a second. */
#ifndef PHIPMU_ROOFLINE_ROOFLINE_H
#define PHIPMU_ROOFLINE_ROOFLINE_H

#include "topology/topology.h"

/* A card has ROOF_MEMORY, and Knights Landing the two before it. */
enum roof_kind { ROOF_COMPUTE, ROOF_DDR, ROOF_MCDRAM, ROOF_MEMORY, ROOFS };

/* Up to NULL. */
extern const char *const roof_names[];

struct roof {
	double rate;			/* 0 if the chip has no such roof */
	char *origin;			/* how it was obtained */
};

/* A run or a region, against one kind of memory. */
struct point {
	const char *name;
	enum roof_kind memory;
	double flops, bytes;
};

struct roofline {
	enum phi_chip chip;
	bool is_single, has_own_traffic;
	struct roof roofs[ROOFS];
	struct point *points;
	size_t size;
};

#define for_each_point(each, roofline) \
	for (const struct point *each = (roofline)->points; \
	     each < (roofline)->points + (roofline)->size; each++)

/* From NAME=VALUE. */
void roofs_take(struct roofline *roofline, const char *typed);
/* Those that the user has not given. */
void roofs_complete(struct roofline *roofline);

static inline const char *roof_unit(enum roof_kind kind)
{
	return kind == ROOF_COMPUTE ? "GFLOP/s" : "GB/s";
}

/* Also sets the chip. A run gets @name. */
void points_load(struct roofline *roofline, const char *path, const char *name);

/* What the points can and cannot tell. */
const char *points_caveat(const struct roofline *roofline);

void roofline_draw(const struct roofline *roofline, FILE *out);

#endif
