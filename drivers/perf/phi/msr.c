// SPDX-License-Identifier: GPL-2.0
/* Boxes in MSR space. There is one package, so any CPU reaches all of them. */

#include "uncore.h"

#include <asm/msr.h>

#define MSR_GLOBAL_CONTROL		0x700
#define GLOBAL_CONTROL_UNFREEZE		BIT_ULL(61)

static int msr_box_read_counter(const struct phi_box *box, u32 reg, u64 *value)
{
	u64 data;

	if (rdmsrq_safe(reg, &data) || data == ~0ULL)
		return -EIO;
	*value = data;
	return 0;
}

static int msr_box_read(const struct phi_box *box, u32 reg, u32 *value)
{
	u64 data;

	if (rdmsrq_safe(reg, &data))
		return -EIO;
	*value = data;
	return 0;
}

static int msr_box_write(const struct phi_box *box, u32 reg, u32 value)
{
	return wrmsrq_safe(reg, value) ? -EIO : 0;
}

static const struct phi_access msr_access = {
	.read		= msr_box_read,
	.write		= msr_box_write,
	.read_counter	= msr_box_read_counter,
	.select_stride	= 1,
	.counter_stride	= 1,
};

void phi_msr_attach(struct phi_box *box)
{
	box->access = &msr_access;
	box->reg_offset = box->number * box->type->msr_stride;
}

/* A fault is no reason to give up: without the register, nothing can have frozen it. */
void phi_release_global_freeze(void)
{
	wrmsrq_safe(MSR_GLOBAL_CONTROL, GLOBAL_CONTROL_UNFREEZE);
}
