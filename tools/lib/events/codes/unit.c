// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The one place in user space for these facts. 2.6 kernels publish none in sysfs. */
#include <string.h>

#include "unit.h"

#define EVENT		{ "event", 0, 7, 0, "event code" }
#define UMASK		{ "umask", 0, 15, 8, "unit mask" }
#define EDGE		{ "edge", 0, 18, 18, "count the times that the condition begins" }
#define INVERT		{ "inv", 0, 23, 23, "count the cycles below the threshold instead" }
#define ANY_THREAD	{ "any", 0, 21, 21, "count all threads of the core" }
#define QUEUE_RESET	{ "qor", 0, 16, 16, "reset the queue occupancy" }
#define THREAD_FILTER	{ "tid_en", 0, 19, 19, "apply the thread filter" }
#define THRESHOLD(name, high) \
	{ name, 0, high, 24, "count the cycles with at least this many events" }

static const struct phi_field knc_core_fields[] = {
	EVENT, UMASK, EDGE, ANY_THREAD, INVERT, THRESHOLD("cmask", 31),
	{ 0 }
};

static const struct phi_field knl_core_fields[] = {
	EVENT, UMASK, EDGE,
	{ "pc", 0, 19, 19, "pin control" },
	ANY_THREAD, INVERT, THRESHOLD("cmask", 31),
	{ "offcore_rsp", 1, 63, 0, "offcore requests and responses to match" },
	{ 0 }
};

static const struct phi_field cha_fields[] = {
	EVENT, UMASK, QUEUE_RESET, EDGE, THREAD_FILTER, INVERT, THRESHOLD("thresh", 31),
	{ "filter_tid", 1, 8, 0, "core and thread to match" },
	{ "filter_link", 1, 12, 12, "link filter" },
	{ "filter_state", 1, 20, 18, "snoop filter states to match: S, E, H" },
	{ "filter_remote", 1, 32, 32, "match the remote node" },
	{ "filter_local", 1, 33, 33, "match the local node" },
	{ "filter_all_op", 1, 35, 35, "match every opcode" },
	{ "filter_nm", 1, 36, 36, "match what near memory can cache" },
	{ "filter_nnm", 1, 37, 37, "match what near memory cannot cache" },
	{ "filter_opc", 1, 60, 41, "opcodes to match" },
	{ "filter_c6", 1, 61, 61, "match C6 requests" },
	{ "filter_nc", 1, 62, 62, "match non-coherent requests" },
	{ "filter_isoc", 1, 63, 63, "match isochronous requests" },
	{ 0 }
};

static const struct phi_field pci_box_fields[] = {
	EVENT, UMASK, EDGE, INVERT, THRESHOLD("thresh", 31),
	{ 0 }
};

static const struct phi_field irp_fields[] = {
	EVENT, UMASK, QUEUE_RESET, EDGE, INVERT, THRESHOLD("thresh", 31),
	{ 0 }
};

static const struct phi_field ubox_fields[] = {
	EVENT, UMASK, EDGE, THREAD_FILTER, INVERT, THRESHOLD("thresh", 28),
	{ 0 }
};

static const struct phi_field pcu_fields[] = {
	{ "event", 0, 6, 0, "event code" },
	{ "use_occ_ctr", 0, 7, 7, "use the occupancy counter" },
	{ "occ_sel", 0, 15, 14, "cores in 1: C0, 2: C3, 3: C6" },
	EDGE, THREAD_FILTER, INVERT, THRESHOLD("thresh", 29),
	{ "occ_invert", 0, 30, 30, "invert the occupancy's threshold" },
	{ "occ_edge_det", 0, 31, 31, "count the occupancy's edges" },
	{ 0 }
};

static const struct phi_field core_controls[] = {
	{ "usr", 0, 16, 16, "count in user mode" },
	{ "os", 0, 17, 17, "count in the kernel" },
	{ "int", 0, 20, 20, "interrupt on overflow" },
	{ "en", 0, 22, 22, "enable the counter" },
	{ 0 }
};

static const struct phi_field box_controls[] = {
	{ "rst", 0, 17, 17, "clear the counter" },
	{ "ov_en", 0, 20, 20, "signal an overflow" },
	{ "en", 0, 22, 22, "enable the counter" },
	{ 0 }
};

static const struct phi_constraint knc_core_constraints[] = {
	{ PHI_SELECT_UMASK, PHI_KNC_UMASK_L2 << 8, .counters = 0x1 },
	{ 0 }
};

static const struct phi_constraint cha_constraints[] = {
	{ PHI_SELECT_EVENT, 0x11, .counters = 0x1 },	/* ingress occupancy */
	{ PHI_SELECT_EVENT, PHI_CHA_TOR_OCCUPANCY, .counters = 0x1 },
	{ PHI_SELECT_EVENT, 0x1f, .counters = 0xe, .watches_counter_0 = true },
	{ 0 }
};

static const struct phi_constraint m2pcie_constraints[] = {
	{ PHI_SELECT_EVENT, 0x23, .counters = 0x3 },	/* egress not empty */
	{ 0 }
};

#define KNL_REFERENCE_CYCLES	0x0300

#define MEMORY_BOXES(count, device, select, fixed)				\
	.boxes = count, .counters = 4, .fixed_code = PHI_BOX_CLOCK_TICKS,	\
	.fields = pci_box_fields, .pci_device = device, .pci_select = select,	\
	.fixed_control = fixed, .fixed_enable = 0x1, .extended_config = true

static const struct phi_unit knl_units[] = {
	{ "cpu", "core", "knl", .counters = 2, .fixed_code = KNL_REFERENCE_CYCLES,
	  .fields = knl_core_fields, .select_msr = 0x186,
	  .fixed_control = 0x38d, .fixed_enable = 0x333 },
	{ "uncore_cha", "caching and home agent", "knl_unc_cha",
	  .boxes = PHI_MAX_BOXES, .counters = 4, .fields = cha_fields,
	  .constraints = cha_constraints, .select_msr = 0xe01, .msr_stride = 12 },
	{ "uncore_edc_eclk", "MCDRAM controller, memory side", "knl_unc_edc_eclk",
	  MEMORY_BOXES(8, 0x7835, 0xa20, 0xa44) },
	{ "uncore_edc_uclk", "MCDRAM controller, mesh side", "knl_unc_edc_uclk",
	  MEMORY_BOXES(8, 0x7833, 0x420, 0x454) },
	{ "uncore_imc", "DDR channel", "knl_unc_imc",
	  MEMORY_BOXES(6, 0x7843, 0xb20, 0xb44), .second_pmu = "uncore_imc_dclk" },
	{ "uncore_imc_uclk", "DDR controller, mesh side", "knl_unc_imc_uclk",
	  MEMORY_BOXES(2, 0x7841, 0x420, 0x454), .second_pmu = "uncore_mc_uclk" },
	{ "uncore_m2pcie", "mesh to PCIe bridge", "knl_unc_m2pcie", .boxes = 1, .counters = 4,
	  .fields = pci_box_fields, .constraints = m2pcie_constraints,
	  .pci_device = 0x7817, .pci_select = 0xd8 },
	{ "uncore_irp", "I/O coherency tracker", .boxes = 1, .counters = 2,
	  .fields = irp_fields, .pci_device = 0x7814, .pci_select = 0xd8 },
	{ "uncore_pcu", "power controller", .boxes = 1, .counters = 4,
	  .fields = pcu_fields, .select_msr = 0x711 },
	{ "uncore_ubox", "system configuration controller", .boxes = 1, .counters = 2,
	  .fixed_code = PHI_BOX_CLOCK_TICKS, .fields = ubox_fields, .select_msr = 0x705,
	  .fixed_control = 0x703, .fixed_enable = PHI_SELECT_ENABLE },
	{ 0 }
};

static const struct phi_unit knc_units[] = {
	{ "cpu", "core", "knc", .counters = PHI_KNC_COUNTERS, .fields = knc_core_fields,
	  .constraints = knc_core_constraints, .select_msr = 0x28 },
	{ 0 }
};

/* Generic and raw events work on any x86 CPU, so that one build of a program runs on all. */
static const struct phi_unit other_units[] = {
	{ "cpu", "core", .counters = 2, .fields = knl_core_fields },
	{ 0 }
};

const struct phi_unit *phi_units(enum phi_chip chip)
{
	return chip == PHI_KNC ? knc_units : chip == PHI_KNL ? knl_units : other_units;
}

const struct phi_field *phi_control_fields(const struct phi_unit *unit)
{
	return unit->boxes ? box_controls : core_controls;
}

void phi_box_name(const struct phi_unit *unit, int box, char name[PHI_MAX_NAME])
{
	name = stpcpy(name, unit->pmu);
	if (unit->boxes > 1 && box != PHI_ALL_BOXES)
		phi_format_count(stpcpy(name, "_"), box);
}

const struct phi_field *phi_field_named(const struct phi_unit *unit, const char *name)
{
	for (const struct phi_field *field = unit->fields; field->name; field++) {
		if (!strcasecmp(field->name, name))
			return field;
	}
	return NULL;
}

uint64_t phi_field_mask(const struct phi_field *field)
{
	return GENMASK_ULL(field->high, field->low);
}
