// SPDX-License-Identifier: GPL-2.0
/* Counters that another tool has enabled, by their registers. Nothing here writes one. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "checks.h"
#include "common/cli.h"
#include "common/machine.h"

/* Each of the core's fixed counters has four bits in their control: two levels, and this one. */
#define FIXED_BITS		4
#define FIXED_INTERRUPT		BIT_ULL(3)

#define MAX_REGISTERS		(PHI_MAX_BOXES * 5)

/* The search of one unit's boxes, or of the core on every CPU. */
struct search {
	const struct phi_unit *unit;
	/* perf sets the interrupt bit of a core's counter, and scripts seldom do. */
	bool perf_has_core;
	bool unreadable;

	int enabled;
	char first[128];
	/* Without repeats, though a register may be enabled in several places. */
	uint32_t addresses[MAX_REGISTERS];
	int address_count;
};

static bool is_enabled(const struct search *search, bool is_fixed, uint64_t value)
{
	if (!is_fixed)
		return value & PHI_SELECT_ENABLE &&
		       !(search->perf_has_core && value & PHI_SELECT_INTERRUPT);
	for (int i = 0; search->perf_has_core && i < PHI_KNL_FIXED_COUNTERS; i++) {
		if (value >> i * FIXED_BITS & FIXED_INTERRUPT)
			value &= ~(GENMASK_ULL(FIXED_BITS - 1, 0) << i * FIXED_BITS);
	}
	return value & search->unit->fixed_enable;
}

static void note_enabled(struct search *search, uint32_t address, uint64_t value, const char *place)
{
	int i = 0;

	if (!search->enabled++)
		snprintf(search->first, sizeof(search->first), "%s %#x %s is %#" PRIx64,
			 search->unit->pci_device ? "register" : "MSR", address, place, value);
	while (i < search->address_count && search->addresses[i] != address)
		i++;
	if (i == search->address_count)
		search->addresses[search->address_count++] = address;
}

/* @path is a CPU's MSRs or a function's config space, and @select is the box's first there. */
static void search_box(struct search *search, const char *path, uint32_t select, const char *place)
{
	const struct phi_unit *unit = search->unit;
	ssize_t size = unit->pci_device ? sizeof(uint32_t) : sizeof(uint64_t);
	int fd = open(path, O_RDONLY | O_CLOEXEC);

	search->unreadable |= fd < 0;
	for (unsigned int i = 0; fd >= 0 && i < unit->counters + !!unit->fixed_control; i++) {
		bool is_fixed = i == unit->counters;
		uint32_t address = is_fixed ? unit->fixed_control :
					      select + i * (unit->pci_device ? size : 1);
		uint64_t value = 0;

		/* An MSR that faults has no counter, nor has a function that reads as all ones. */
		if (pread(fd, &value, size, address) != size)
			search->unreadable |= !!unit->pci_device;
		else if (value != UINT32_MAX && is_enabled(search, is_fixed, value))
			note_enabled(search, address, value, place);
	}
	if (fd >= 0)
		close(fd);
}

static void search_msrs(struct search *search)
{
	const struct phi_unit *unit = search->unit;
	int cpus[PHI_MAX_CPUS], cpu_count = machine_online_cpus(cpus);

	for (int i = 0; !search->unreadable && i < ((int)unit->boxes ?: cpu_count); i++) {
		int cpu = cpus[unit->boxes ? 0 : i];
		char *path = text_printf("%s/dev/cpu/%d/msr", phi_sysroot, cpu), place[32];

		snprintf(place, sizeof(place), "on CPU %d", cpu);
		search_box(search, path, unit->select_msr + i * unit->msr_stride, place);
		free(path);
	}
}

static void search_pci(struct search *search)
{
	glob_t devices;

	phi_glob(&devices, PHI_PCI_DIRECTORY "/*");
	for (size_t i = 0; i < devices.gl_pathc; i++) {
		char *path, place[48];

		if (phi_unit_of_device(devices.gl_pathv[i] + strlen(phi_sysroot)) != search->unit)
			continue;
		path = text_printf("%s/config", devices.gl_pathv[i]);
		snprintf(place, sizeof(place), "of %s", phi_file_name(devices.gl_pathv[i]));
		search_box(search, path, search->unit->pci_select, place);
		free(path);
	}
	globfree(&devices);
}

/* One command that clears them all. */
static void write_fix(const struct search *search, char *fix, size_t size)
{
	bool is_pci = search->unit->pci_device, is_loop = !is_pci && search->address_count > 1;

	snprintf(fix, size, "stop that tool, or if it has ended: ");
	if (is_pci)
		phi_append(fix, size, "setpci -d %x:%x", PHI_PCI_VENDOR, search->unit->pci_device);
	else
		phi_append(fix, size, is_loop ? "for msr in" : "wrmsr -a");
	for (int i = 0; i < search->address_count; i++)
		phi_append(fix, size, " %#x%s", search->addresses[i], is_pci ? ".l=0" : "");
	if (!is_pci)
		phi_append(fix, size, is_loop ? "; do wrmsr -a $msr 0; done" : " 0");
}

static void report_enabled(struct doctor *doctor, const struct search *search)
{
	const struct phi_unit *unit = search->unit;
	char fix[128 + MAX_REGISTERS * sizeof(" 0xe01")], more[64] = "";

	if (search->enabled > 1)
		sprintf(more, ", and %d more registers are enabled", search->enabled - 1);
	/* In a box, nothing tells perf's counters from a stranger's. */
	if (unit->boxes && doctor->perf_in_use) {
		finding(doctor, VERDICT_SKIP, "other-tool", NULL,
			"%s is counting, perhaps for the other perf user: %s%s", unit->pmu,
			search->first, more);
		return;
	}
	if (!unit->boxes)
		doctor->no_counting = "counting would overwrite the other tool's counters";
	write_fix(search, fix, sizeof(fix));
	finding(doctor, VERDICT_FAIL, "other-tool", fix,
		"another tool has enabled a counter of %s, as scripts, collectors, LIKWID and VTune do: %s%s",
		unit->pmu, search->first, more);
}

void check_registers(struct doctor *doctor)
{
	bool enabled = false, no_msrs = false, no_config = false;

	phi_for_each_unit(unit, doctor->chip) {
		struct search search = {
			.unit = unit,
			.perf_has_core = !unit->boxes && (doctor->perf_in_use || machine_has_watchdog()),
		};

		if (!(doctor->units & BIT_ULL(unit - phi_units(doctor->chip))))
			continue;
		if (unit->pci_device)
			search_pci(&search);
		else
			search_msrs(&search);
		*(unit->pci_device ? &no_config : &no_msrs) |= search.unreadable;
		enabled |= !!search.enabled;
		if (search.enabled)
			report_enabled(doctor, &search);
	}
	if (no_msrs)
		finding(doctor, VERDICT_SKIP, "other-tool", NULL,
			"looking for counters that wrmsr has enabled needs root and the msr module");
	if (no_config)
		finding(doctor, VERDICT_SKIP, "other-tool", NULL,
			"looking for counters that setpci has enabled needs root and 4096 bytes of config space");
	if (!enabled && !no_msrs && !no_config)
		finding(doctor, VERDICT_OK, "other-tool", NULL, "no counter is enabled behind perf's back");
}
