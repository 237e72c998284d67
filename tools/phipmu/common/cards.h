/* SPDX-License-Identifier: GPL-2.0 */
/* The Knights Corner cards in this host, and how ssh reaches each. */
#ifndef PHIPMU_COMMON_CARDS_H
#define PHIPMU_COMMON_CARDS_H

#include <stdbool.h>

#define MAX_CARDS 64

struct card {
	char host[32];
	/* 0 for ssh's default. */
	int port;
	/* Why it cannot be reached, or "". */
	char trouble[96];
};

/* Returns how many there are. Those that can be reached come first. */
int find_cards(struct card cards[MAX_CARDS]);

#endif
