// SPDX-License-Identifier: GPL-2.0
/* How the boxes reset, freeze and read. Event 0 is every box's clock. */
#include <string.h>
#include <unistd.h>

#include "survey.h"

#define GLOBAL_CONTROL		0x700
#define GLOBAL_RELEASE		BIT(61)
#define GLOBAL_FREEZE		BIT(63)

/* As Linux writes it. */
#define BOX_RESET		(BOX_FREEZE_ENABLE | 0x3)
#define SELECT_CLEAR		BIT(17)

#define NO_CLOCK		UNKNOWN("a box's clock does not count; the uncore may be frozen")

static bool counts_under(struct box box, uint32_t control)
{
	bool counts;

	/* Kept apart, since a reset clears them. */
	need_idle_box(box);
	for (int counter = 0; counter < box.counters; counter++)
		keep(box.space, select_of(box, counter));
	borrow_box(box, control);
	borrow(box.space, box.select, SELECT_ENABLE);
	counts = ticks_in_1_ms(box.space, box.counter);
	put_back();
	return counts;
}

/* The model has one answer for all boxes. */
static const char *ask_three_kinds(const char *(*ask)(struct box box))
{
	const char *answer = ask(first_box(CHA));

	if (strcmp(answer, ask(first_box(IMC_DCLK))) || strcmp(answer, ask(first_box(EDC_ECLK))))
		return UNKNOWN("CHA, iMC and EDC differ");
	return answer;
}

static const char *reset_of(struct box box)
{
	if (!counts_under(box, 0))
		return NO_CLOCK;
	return counts_under(box, BOX_RESET) ? "pulse" : "sticky";
}

const char *ask_box_reset(void)
{
	return ask_three_kinds(reset_of);
}

static const char *freeze_of(struct box box)
{
	if (!counts_under(box, 0))
		return NO_CLOCK;
	if (counts_under(box, BOX_FREEZE | BOX_FREEZE_ENABLE))
		return UNKNOWN("not even both bits freeze a box");
	return counts_under(box, BOX_FREEZE) ? "on" : "off";
}

const char *ask_freeze_needs_enable(void)
{
	return ask_three_kinds(freeze_of);
}

const char *ask_global_freeze_reads(void)
{
	bool shown;

	need_idle_uncore();
	if (!counts_under(first_box(CHA), 0))
		return NO_CLOCK;
	keep(msrs, GLOBAL_CONTROL);
	borrow_until(msrs, GLOBAL_CONTROL, GLOBAL_FREEZE, GLOBAL_RELEASE);
	shown = peek(msrs, GLOBAL_CONTROL) & GLOBAL_FREEZE;
	if (counts_under(first_box(CHA), 0))
		return UNKNOWN("bit 63 does not freeze a CHA");
	return shown ? "1" : "0";
}

/* Bit 40 of counter 0, which the clock takes minutes to reach. */
static bool select_clears(enum box_kind kind)
{
	struct box box = first_box(kind);
	uint32_t address = kind == CHA ? box.counter : box.counter + sizeof(uint32_t);
	uint64_t mark = kind == CHA ? BIT(40) : BIT(40 - 32);
	bool cleared;

	borrow_box(box, 0);
	borrow(box.space, address, mark);
	borrow(box.space, box.select, SELECT_CLEAR | SELECT_ENABLE);
	/* The low half first, in case it latches the high one. */
	peek(box.space, box.counter);
	cleared = peek(box.space, address) < mark;
	put_back();
	return cleared;
}

const char *ask_select_clear(void)
{
	if (!select_clears(IMC_DCLK) || !select_clears(EDC_ECLK))
		return UNKNOWN("the bit does not clear a memory box's counter");
	return select_clears(CHA) ? "all" : "memory";
}

/* Lets the low half carry between its read and that of the high half. */
const char *ask_pci_latch(void)
{
	struct box box = first_box(IMC_DCLK);
	uint32_t low = box.counter, high = low + sizeof(uint32_t), first;

	borrow_box(box, 0);
	borrow(box.space, low, UINT32_MAX - 1000);
	borrow(box.space, high, 0);
	peek(box.space, low);
	borrow(box.space, box.select, SELECT_ENABLE);
	usleep(1000);
	first = peek(box.space, high);
	peek(box.space, low);
	if (!peek(box.space, high))
		return NO_CLOCK;
	return first ? "off" : "on";
}
