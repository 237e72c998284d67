// SPDX-License-Identifier: GPL-2.0
#include "traffic.h"

#define CAS_READ	0x0103
#define CAS_WRITE	0x0203
#define RPQ		0x0101
#define WPQ		0x0102
#define ANY_HIT		0x0302	/* new pages are dirty if the model saw them being cleared */
#define MISS_CLEAN	0x0402
#define MISS_DIRTY	0x0802

static const struct {
	unsigned int boxes, counter, select;
} quantities[QUANTITIES] = {
	{ 6, 0, CAS_READ }, { 6, 1, CAS_WRITE }, { 8, 0, RPQ }, { 8, 1, WPQ },
	{ 8, 0, ANY_HIT }, { 8, 1, MISS_CLEAN }, { 8, 2, MISS_DIRTY },
};

static struct function box_of(unsigned int quantity, unsigned int n)
{
	return quantity < EDC_READ ? IMC(n) : quantity < HITS ? EDC_ECLK(n) : EDC_UCLK(n);
}

static void select_all(uint32_t bits)
{
	for (unsigned int q = 0; q < QUANTITIES; q++) {
		for (unsigned int n = 0; n < quantities[q].boxes; n++) {
			struct function box = box_of(q, n);

			write_config(box, box.counter + SELECT_OFFSET + 4 * quantities[q].counter,
				     quantities[q].select | bits);
		}
	}
}

struct traffic stream(enum memory_kind kind, size_t bytes, bool write)
{
	const uint32_t clear = 1 << 17;
	char *memory = resident(kind, bytes);
	struct traffic traffic = {};

	for (int pass = 0; pass < 2; pass++) {
		select_all(ENABLE | clear);
		if (write)
			stream_write(memory, bytes);
		else
			stream_read(memory, bytes);
	}
	select_all(0);

	for (unsigned int q = 0; q < QUANTITIES; q++) {
		for (unsigned int n = quantities[q].boxes; n--;) {
			struct function box = box_of(q, n);

			traffic.first_box[q] = read_config(box,
							   box.counter + 8 * quantities[q].counter);
			traffic.sum[q] += traffic.first_box[q];
		}
	}
	return traffic;
}
