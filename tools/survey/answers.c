// SPDX-License-Identifier: GPL-2.0
/* A line for each switch of Documentation/model.rst, "What is guessed", in its words. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "survey.h"

#define KNC	BIT(KNIGHTS_CORNER)
#define KNL	BIT(KNIGHTS_LANDING)

static const char *ask_status_clear(void)
{
	return UNKNOWN("only an overflow that may interrupt sets a status bit");
}

static const char *ask_knc_lvt_mask(void)
{
	return UNKNOWN("it takes an interrupt, and the APIC is the kernel's");
}

static const struct question {
	const char *name;
	unsigned int chips;
	const char *(*ask)(void);
} questions[] = {
	{ "box-reset",			KNL,		ask_box_reset },
	{ "freeze-needs-enable",	KNL,		ask_freeze_needs_enable },
	{ "global-freeze-reads",	KNL,		ask_global_freeze_reads },
	{ "status-clear",		KNL,		ask_status_clear },
	{ "select-clear",		KNL,		ask_select_clear },
	{ "pci-latch",			KNL,		ask_pci_latch },
	{ "cha-count",			KNL,		ask_cha_count },
	{ "cha-filter-reset",		KNL,		ask_cha_filter_reset },
	{ "cha-tid",			KNL,		ask_cha_tid },
	{ "cha-state-event",		KNL,		ask_cha_state_event },
	{ "tile-cha",			KNL,		ask_tile_cha },
	{ "offcore-scope",		KNL,		ask_offcore_scope },
	{ "offcore-counter",		KNL,		ask_offcore_counter },
	{ "offcore-snoop",		KNL,		ask_offcore_snoop },
	{ "core-enable-reset",		KNL,		ask_core_enable_reset },
	{ "illegal-msr",		KNL | KNC,	ask_illegal_msr },
	{ "knc-lvt-mask",		KNC,		ask_knc_lvt_mask },
	{ "knc-spflt",			KNC,		ask_knc_spflt },
	{ "knc-select-19",		KNC,		ask_knc_select_19 },
	{ "cpu-online",			KNL | KNC,	ask_cpu_online },
};

static const char *reason_for(int error)
{
	if (error == -ENXIO)
		return "this kernel hides a box's registers beyond 256 bytes";
	if (error == -EBUSY)
		return "another program, or the NMI watchdog, is counting";
	return strerror(-error);
}

static void print_answer(const char *name, const char *answer)
{
	int error = give_back();

	if (error)
		printf("%s=" UNKNOWN("%s") "\n", name, reason_for(error));
	else
		printf("%s=%s\n", name, answer);
}

void print_answers(bool may_hotplug)
{
	for (size_t i = 0; i < ARRAY_SIZE(questions); i++) {
		const struct question *question = &questions[i];

		if (!(question->chips & BIT(chip_kind())))
			continue;
		/* Linux does not give an offline CPU its tasks and cpusets back. */
		if (question->ask == ask_cpu_online && !may_hotplug)
			print_answer(question->name, UNKNOWN("it needs the option --hotplug"));
		else
			print_answer(question->name, question->ask());
	}
}
