// SPDX-License-Identifier: GPL-2.0
/* The box types. Their names and format fields are those of intel_uncore. */

#include "uncore.h"

#include <linux/pci.h>

#define PCU_SELECT_EVENT		GENMASK_ULL(6, 0)
#define PCU_SELECT_USE_OCCUPANCY	BIT_ULL(7)
#define PCU_SELECT_OCCUPANCY		GENMASK_ULL(15, 14)
#define PCU_SELECT_THRESHOLD		GENMASK_ULL(29, 24)
#define PCU_SELECT_OCCUPANCY_INVERT	BIT_ULL(30)
#define PCU_SELECT_OCCUPANCY_EDGE	BIT_ULL(31)
#define UBOX_SELECT_THRESHOLD		GENMASK_ULL(28, 24)

/* Unlike the UBOX, a memory box starts its fixed counter with bit 0. */
#define MEMORY_FIXED_ENABLE		BIT(0)

static ssize_t field_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	const struct phi_field *field = container_of(attr, struct phi_field, attr);
	const char *word = field->config ? "config" : "config1";
	u64 mask = field->config | field->config1;
	int low = __ffs64(mask), high = fls64(mask) - 1;

	if (low == high)
		return sysfs_emit(page, "%s:%d\n", word, low);
	return sysfs_emit(page, "%s:%d-%d\n", word, low, high);
}

#define FIELD(_name, word, mask)					\
	(&((struct phi_field[]) {{					\
		.attr = __ATTR(_name, 0444, field_show, NULL),		\
		.word = mask,						\
	}})[0].attr.attr)

static struct attribute *common_formats[] = {
	FIELD(event,		config,  PHI_SELECT_EVENT),
	FIELD(umask,		config,  PHI_SELECT_UMASK),
	FIELD(edge,		config,  PHI_SELECT_EDGE),
	FIELD(inv,		config,  PHI_SELECT_INVERT),
	FIELD(thresh,		config,  PHI_SELECT_THRESHOLD),
	NULL
};

static struct attribute *cha_formats[] = {
	FIELD(event,		config,  PHI_SELECT_EVENT),
	FIELD(umask,		config,  PHI_SELECT_UMASK),
	FIELD(qor,		config,  PHI_SELECT_QUEUE_RESET),
	FIELD(edge,		config,  PHI_SELECT_EDGE),
	FIELD(tid_en,		config,  PHI_SELECT_THREAD_FILTER),
	FIELD(inv,		config,  PHI_SELECT_INVERT),
	FIELD(thresh,		config,  PHI_SELECT_THRESHOLD),
	FIELD(filter_tid,	config1, PHI_FILTER_THREAD),
	FIELD(filter_link,	config1, PHI_FILTER_LINK),
	FIELD(filter_state,	config1, PHI_FILTER_STATE),
	FIELD(filter_remote,	config1, PHI_FILTER_REMOTE),
	FIELD(filter_local,	config1, PHI_FILTER_LOCAL),
	FIELD(filter_all_op,	config1, PHI_FILTER_ALL_OPCODES),
	FIELD(filter_nm,	config1, PHI_FILTER_NEAR_MEMORY),
	FIELD(filter_nnm,	config1, PHI_FILTER_NOT_NEAR_MEMORY),
	FIELD(filter_opc,	config1, PHI_FILTER_OPCODE),
	FIELD(filter_c6,	config1, PHI_FILTER_C6),
	FIELD(filter_nc,	config1, PHI_FILTER_NON_COHERENT),
	FIELD(filter_isoc,	config1, PHI_FILTER_ISOCHRONOUS),
	NULL
};

static struct attribute *irp_formats[] = {
	FIELD(event,		config,  PHI_SELECT_EVENT),
	FIELD(umask,		config,  PHI_SELECT_UMASK),
	FIELD(qor,		config,  PHI_SELECT_QUEUE_RESET),
	FIELD(edge,		config,  PHI_SELECT_EDGE),
	FIELD(inv,		config,  PHI_SELECT_INVERT),
	FIELD(thresh,		config,  PHI_SELECT_THRESHOLD),
	NULL
};

static struct attribute *pcu_formats[] = {
	FIELD(event,		config,  PCU_SELECT_EVENT),
	FIELD(use_occ_ctr,	config,  PCU_SELECT_USE_OCCUPANCY),
	FIELD(occ_sel,		config,  PCU_SELECT_OCCUPANCY),
	FIELD(edge,		config,  PHI_SELECT_EDGE),
	FIELD(tid_en,		config,  PHI_SELECT_THREAD_FILTER),
	FIELD(inv,		config,  PHI_SELECT_INVERT),
	FIELD(thresh,		config,  PCU_SELECT_THRESHOLD),
	FIELD(occ_invert,	config,  PCU_SELECT_OCCUPANCY_INVERT),
	FIELD(occ_edge_det,	config,  PCU_SELECT_OCCUPANCY_EDGE),
	NULL
};

static struct attribute *ubox_formats[] = {
	FIELD(event,		config,  PHI_SELECT_EVENT),
	FIELD(umask,		config,  PHI_SELECT_UMASK),
	FIELD(edge,		config,  PHI_SELECT_EDGE),
	FIELD(tid_en,		config,  PHI_SELECT_THREAD_FILTER),
	FIELD(inv,		config,  PHI_SELECT_INVERT),
	FIELD(thresh,		config,  UBOX_SELECT_THRESHOLD),
	NULL
};

static const struct phi_constraint cha_constraints[] = {
	{ 0x11, 1 },	/* ingress occupancy */
	{ 0x36, 1 },	/* TOR occupancy */
	{ }
};

static const struct phi_constraint m2pcie_constraints[] = {
	{ 0x23, 2 },	/* egress not empty */
	{ }
};

/* The boxes of a type share a device ID, so only their place tells them apart. */
static const u8 edc_eclk_devfns[] = {
	PCI_DEVFN(24, 2), PCI_DEVFN(25, 2), PCI_DEVFN(26, 2), PCI_DEVFN(27, 2),
	PCI_DEVFN(28, 2), PCI_DEVFN(29, 2), PCI_DEVFN(30, 2), PCI_DEVFN(31, 2),
};

static const u8 edc_uclk_devfns[] = {
	PCI_DEVFN(15, 0), PCI_DEVFN(16, 0), PCI_DEVFN(17, 0), PCI_DEVFN(18, 0),
	PCI_DEVFN(19, 0), PCI_DEVFN(20, 0), PCI_DEVFN(21, 0), PCI_DEVFN(22, 0),
};

static const u8 imc_devfns[] = {
	PCI_DEVFN(8, 2), PCI_DEVFN(8, 3), PCI_DEVFN(8, 4),
	PCI_DEVFN(9, 2), PCI_DEVFN(9, 3), PCI_DEVFN(9, 4),
};

static const u8 imc_uclk_devfns[] = { PCI_DEVFN(10, 0), PCI_DEVFN(11, 0) };

#define UCLK_REGISTERS {						\
	.counter = 0x400, .select = 0x420, .box_control = 0x430,	\
	.fixed_counter = 0x44c, .fixed_control = 0x454,			\
	.fixed_enable = MEMORY_FIXED_ENABLE,				\
}

#define FORMATS(list)	{ .attrs = list }
#define ALIASES(list)	{ .attrs = list, .is_visible = phi_alias_is_visible }

const struct phi_box_type phi_box_types[] = {
	{
		.name		= "cha",
		.nr_boxes	= 38,
		.nr_counters	= 4,
		.msr_stride	= 12,
		.regs		= {
			.box_control = 0xe00, .select = 0xe01, .filter = 0xe05, .counter = 0xe08,
		},
		.constraints	= cha_constraints,
		.formats	= FORMATS(cha_formats),
		.aliases	= ALIASES(phi_cha_aliases),
	}, {
		.name		= "edc_eclk",
		.nr_boxes	= ARRAY_SIZE(edc_eclk_devfns),
		.nr_counters	= 4,
		.pci_device	= 0x7835,
		.devfns		= edc_eclk_devfns,
		.regs		= {
			.counter = 0xa00, .select = 0xa20, .box_control = 0xa30,
			.fixed_counter = 0xa3c, .fixed_control = 0xa44,
			.fixed_enable = MEMORY_FIXED_ENABLE,
		},
		.formats	= FORMATS(common_formats),
		.aliases	= ALIASES(phi_edc_eclk_aliases),
	}, {
		.name		= "edc_uclk",
		.nr_boxes	= ARRAY_SIZE(edc_uclk_devfns),
		.nr_counters	= 4,
		.pci_device	= 0x7833,
		.devfns		= edc_uclk_devfns,
		.regs		= UCLK_REGISTERS,
		.formats	= FORMATS(common_formats),
		.aliases	= ALIASES(phi_edc_uclk_aliases),
	}, {
		.name		= "imc",
		.perf_name	= "imc_dclk",
		.nr_boxes	= ARRAY_SIZE(imc_devfns),
		.nr_counters	= 4,
		.pci_device	= 0x7843,
		.devfns		= imc_devfns,
		.regs		= {
			.counter = 0xb00, .select = 0xb20, .box_control = 0xb30,
			.fixed_counter = 0xb3c, .fixed_control = 0xb44,
			.fixed_enable = MEMORY_FIXED_ENABLE,
		},
		.formats	= FORMATS(common_formats),
		.aliases	= ALIASES(phi_imc_aliases),
	}, {
		.name		= "imc_uclk",
		.libpfm_name	= "mc_uclk",
		.nr_boxes	= ARRAY_SIZE(imc_uclk_devfns),
		.nr_counters	= 4,
		.pci_device	= 0x7841,
		.devfns		= imc_uclk_devfns,
		.regs		= UCLK_REGISTERS,
		.formats	= FORMATS(common_formats),
		.aliases	= ALIASES(phi_imc_uclk_aliases),
	}, {
		.name		= "m2pcie",
		.nr_boxes	= 1,
		.nr_counters	= 4,
		.pci_device	= 0x7817,
		.regs		= { .counter = 0xa0, .select = 0xd8, .box_control = 0xf4 },
		.constraints	= m2pcie_constraints,
		.formats	= FORMATS(common_formats),
		.aliases	= ALIASES(phi_m2pcie_aliases),
	}, {
		.name		= "irp",
		.nr_boxes	= 1,
		.nr_counters	= 2,
		.pci_device	= 0x7814,
		.regs		= { .counter = 0xa0, .select = 0xd8, .box_control = 0xf0 },
		.formats	= FORMATS(irp_formats),
	}, {
		.name		= "pcu",
		.nr_boxes	= 1,
		.nr_counters	= 4,
		.regs		= { .box_control = 0x710, .select = 0x711, .counter = 0x717 },
		.formats	= FORMATS(pcu_formats),
	}, {
		.name		= "ubox",
		.nr_boxes	= 1,
		.nr_counters	= 2,
		.regs		= {
			.fixed_control = 0x703, .fixed_counter = 0x704,
			.fixed_enable = PHI_SELECT_ENABLE,
			.select = 0x705, .counter = 0x709,
		},
		.formats	= FORMATS(ubox_formats),
		.aliases	= ALIASES(phi_ubox_aliases),
	},
	{ }
};
