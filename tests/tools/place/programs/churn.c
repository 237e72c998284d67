// SPDX-License-Identifier: GPL-2.0
/* usage: churn COUNT. That many large blocks, of which a hundred are alive at a time. */
#include <stdlib.h>

#define ALIVE	100
#define BYTES	70000

void *blocks[ALIVE];

int main(int argc, char **argv)
{
	for (long i = argc > 1 ? atol(argv[1]) : 0; i--;) {
		free(blocks[i % ALIVE]);
		blocks[i % ALIVE] = malloc(BYTES);
	}
	return 0;
}
