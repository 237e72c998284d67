// SPDX-License-Identifier: GPL-2.0
/* The uncore boxes. Nothing here counts: a box's first use clears what others left in it. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "checks.h"
#include "common/cli.h"
#include "kernel/kernel.h"
#include "remedies.h"

#define EXTENDED_CONFIG_BYTES	4096
#define LOAD_OUR_DRIVER \
	"modprobe phi_uncore (from its kmod or DKMS package), or " APPLY_THE_SERIES
#define KEEP_BUILT_IN_DRIVER_OFF \
	"boot with initcall_blacklist=intel_uncore_init and modprobe phi_uncore, or " APPLY_THE_SERIES

struct census {
	int expected, present;
	int memory_expected, memory_present;
	char absent[256];
};

static struct census count_boxes(void)
{
	struct census census = { 0 };
	struct phi_box box;

	phi_for_each_unit(unit, PHI_KNL) {
		for (unsigned int number = 0; number < unit->boxes; number++) {
			bool present = phi_find_box(unit, number, &box);

			census.expected++;
			census.present += present;
			census.memory_expected += unit->extended_config;
			census.memory_present += unit->extended_config && present;
			if (!present)
				phi_append(census.absent, sizeof(census.absent), " %s", box.name);
		}
	}
	return census;
}

static void check_boxes(struct doctor *doctor, const struct census *census)
{
	if (!census->present)
		finding(doctor, VERDICT_FAIL, "uncore",
			series_is_off() ? kernel_fix() : LOAD_OUR_DRIVER,
			"this kernel has no uncore PMUs: it is unpatched, or the driver is not loaded");
	else if (!census->memory_present)
		finding(doctor, VERDICT_WARN, "uncore", SEE_DMESG,
			"%d of %d boxes; no memory controller is among them", census->present,
			census->expected);
	else if (census->present < census->expected)
		finding(doctor, VERDICT_WARN, "uncore",
			"none if the machine lacks them; 'dmesg | grep Perf' has the reason",
			"%d of %d boxes; absent:%s", census->present, census->expected,
			census->absent);
	else
		finding(doctor, VERDICT_OK, "uncore", NULL, "all %d boxes", census->present);

	if (!census->present || phi_uncore_driver_is_ours())
		return;
	/* A built-in driver may have that folder, but never that file. */
	if (phi_file_exists("/sys/module/intel_uncore/initstate"))
		finding(doctor, VERDICT_WARN, "driver-conflict",
			"rmmod intel_uncore; modprobe phi_uncore; and blacklist intel_uncore in /etc/modprobe.d",
			"the module intel_uncore has the boxes, so phi_uncore cannot load");
	else
		finding(doctor, VERDICT_WARN, "driver-conflict",
			series_is_off() ? kernel_fix() : KEEP_BUILT_IN_DRIVER_OFF,
			"the kernel's built-in intel_uncore has the boxes, so phi_uncore cannot load");
}

static void check_mmconfig(struct doctor *doctor, const struct census *census)
{
	/* Our driver registers a box only if it can reach it. */
	if (phi_has_mmconfig() || (census->memory_present && phi_uncore_driver_is_ours())) {
		finding(doctor, VERDICT_OK, "mmconfig", NULL,
			"the kernel reaches extended PCI config space");
		return;
	}
	finding(doctor, VERDICT_FAIL, "mmconfig",
		phi_file_matches("/proc/cmdline", "(^| )pci=[^ ]*nommconf") ?
		"boot without pci=nommconf" :
		"enable MMCONFIG (MCFG) in the firmware, or boot with phi_uncore.ecam=ADDRESS",
		"there is no MMCONFIG, so the %d memory boxes cannot be reached%s",
		census->memory_expected, census->memory_present ? ", and count 0" : "");
}

static bool is_memory_box(const char *device)
{
	const struct phi_unit *unit = phi_unit_of_device(device);

	return unit && unit->extended_config;
}

static void check_config_space(struct doctor *doctor)
{
	int functions = 0, cut_short = 0;
	glob_t devices;

	phi_glob(&devices, PHI_PCI_DIRECTORY "/*");
	for (size_t i = 0; i < devices.gl_pathc; i++) {
		char *config = text_printf("%s/config", devices.gl_pathv[i]);
		struct stat status;

		if (is_memory_box(devices.gl_pathv[i] + strlen(phi_sysroot)) &&
		    !stat(config, &status)) {
			functions++;
			cut_short += status.st_size < EXTENDED_CONFIG_BYTES;
		}
		free(config);
	}
	globfree(&devices);

	if (!functions)
		finding(doctor, VERDICT_FAIL, "config-space",
			"look for a firmware setting that hides the uncore's PCI devices",
			"no memory controller shows on the PCI bus");
	else if (cut_short)
		finding(doctor, VERDICT_WARN, "config-space",
			phi_has_mmconfig() ? kernel_fix() : "get MMCONFIG first",
			"%d memory boxes have 256 bytes of config space, not 4096: setpci, LIKWID and PCM cannot reach their counters",
			cut_short);
	else
		finding(doctor, VERDICT_OK, "config-space", NULL,
			"the %d memory boxes have 4096 bytes of config space", functions);
}

void check_uncore(struct doctor *doctor)
{
	struct census census = count_boxes();

	check_boxes(doctor, &census);
	if (doctor->needs & NEEDS_MEMORY_BOXES) {
		check_mmconfig(doctor, &census);
		check_config_space(doctor);
	}
}
