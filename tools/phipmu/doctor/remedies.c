// SPDX-License-Identifier: GPL-2.0
#include "common/cli.h"
#include "kernel/kernel.h"
#include "remedies.h"

bool series_is_off(void)
{
	return phi_file_matches("/proc/cmdline", "(^| )phi_pmu=off( |$)");
}

const char *kernel_fix(void)
{
	return series_is_off() ? "boot without phi_pmu=off" : APPLY_THE_SERIES;
}

const char *fix_for_fault(enum phi_cause cause)
{
	if (cause == PHI_E_NO_MMCONFIG)
		return "see the mmconfig check above";
	if (cause == PHI_E_WATCHER_MISPLACED && phi_uncore_driver_is_ours())
		return "update phi-pmu's driver";
	return kernel_fix();
}

char *use_event(const struct phi_event *event)
{
	char text[PHI_MAX_EVENT_TEXT];

	phi_perf_string(event, text);
	return text_printf("use %s", text);
}

uint64_t refused_offcore_bits(enum phi_chip chip)
{
	return phi_core_driver_is_ours(chip) ? 0 : OFFCORE_TOLERATED;
}
