// SPDX-License-Identifier: GPL-2.0
/* Suspend clears the boxes, and the perf core tells no PMU of it. */

#include "uncore.h"

/* One CPU is left by now, and its interrupts are off, so the list cannot change. */
static int phi_suspend(void *unused)
{
	struct phi_box *box;

	list_for_each_entry(box, &phi_boxes, node)
		phi_box_vacate(box);
	return 0;
}

static void phi_resume(void *unused)
{
	struct phi_box *box;

	list_for_each_entry(box, &phi_boxes, node)
		phi_box_release(box);
}

PHI_DEFINE_SYSCORE(phi_syscore, phi_suspend, phi_resume);

void phi_suspend_init(void)
{
	register_syscore(&phi_syscore);
}

void phi_suspend_exit(void)
{
	unregister_syscore(&phi_syscore);
}
