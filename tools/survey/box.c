// SPDX-License-Identifier: GPL-2.0
/* Where the boxes have their registers, and whether anyone is using them. */
#include <errno.h>
#include <unistd.h>

#include "survey.h"

#define CHA_STRIDE	12

static const struct {
	unsigned int pci_id;
	int counters;
	uint32_t counter, select, control, fixed_control;
} types[BOX_KINDS] = {
	[CHA]		= { 0, 4, 0xe08, 0xe01, 0xe00, 0 },
	[PCU]		= { 0, 4, 0x717, 0x711, 0x710, 0 },
	[UBOX]		= { 0, 2, 0x709, 0x705, 0, 0x703 },
	[IMC_DCLK]	= { 0x7843, 4, 0xb00, 0xb20, 0xb30, 0xb44 },
	[IMC_UCLK]	= { 0x7841, 4, 0x400, 0x420, 0x430, 0x454 },
	[EDC_ECLK]	= { 0x7835, 4, 0xa00, 0xa20, 0xa30, 0xa44 },
	[EDC_UCLK]	= { 0x7833, 4, 0x400, 0x420, 0x430, 0x454 },
	[M2PCIE]	= { 0x7817, 4, 0xa0, 0xd8, 0xf4, 0 },
	[IRP]		= { 0x7814, 2, 0xa0, 0xd8, 0xf0, 0 },
};

/* A chip has 26. */
static struct box pci_boxes[64];
static size_t nr_pci_boxes;

static struct box box_in(struct space space, enum box_kind kind)
{
	return (struct box){ kind, types[kind].counters, types[kind].counter, types[kind].select,
			     types[kind].control, types[kind].fixed_control, space };
}

struct box cha_box(int cha)
{
	struct box box = box_in(msrs, CHA);

	box.counter += cha * CHA_STRIDE;
	box.select += cha * CHA_STRIDE;
	box.control += cha * CHA_STRIDE;
	return box;
}

bool add_pci_box(unsigned int id, struct space config)
{
	for (enum box_kind kind = 0; kind < BOX_KINDS; kind++) {
		if (types[kind].pci_id == id && nr_pci_boxes < ARRAY_SIZE(pci_boxes)) {
			pci_boxes[nr_pci_boxes++] = box_in(config, kind);
			return true;
		}
	}
	return false;
}

struct box first_box(enum box_kind kind)
{
	if (!types[kind].pci_id)
		return box_in(msrs, kind);
	for (size_t i = 0; i < nr_pci_boxes; i++)
		if (pci_boxes[i].kind == kind)
			return pci_boxes[i];
	return box_in((struct space){ -ENODEV, sizeof(uint32_t) }, kind);
}

uint32_t counter_of(struct box box, int counter)
{
	return box.counter + counter * (types[box.kind].pci_id ? 8 : 1);
}

uint32_t select_of(struct box box, int counter)
{
	return box.select + counter * (types[box.kind].pci_id ? 4 : 1);
}

void need_idle_box(struct box box)
{
	for (int counter = 0; counter < box.counters; counter++)
		need_idle(box.space, select_of(box, counter));
	if (box.fixed_control && peek(box.space, box.fixed_control))
		fail_with(-EBUSY);
}

void need_idle_uncore(void)
{
	for (int cha = 0; cha < CHAS; cha++)
		need_idle_box(cha_box(cha));
	need_idle_box(first_box(PCU));
	need_idle_box(first_box(UBOX));
	for (size_t i = 0; i < nr_pci_boxes; i++)
		need_idle_box(pci_boxes[i]);
}

void borrow_box(struct box box, uint32_t control)
{
	need_idle_box(box);
	for (int counter = 0; counter < box.counters; counter++) {
		keep(box.space, counter_of(box, counter));
		if (types[box.kind].pci_id)
			keep(box.space, counter_of(box, counter) + sizeof(uint32_t));
	}
	borrow(box.space, box.control, control);
}

uint32_t ticks_in_1_ms(struct space space, uint32_t counter)
{
	uint32_t before = peek(space, counter);

	usleep(1000);
	return peek(space, counter) - before;
}
