// SPDX-License-Identifier: GPL-2.0
/* Named events, for a perf that has no tables of its own. */

#include "uncore.h"

#include <linux/string.h>

struct text_file {
	struct kobj_attribute attr;
	const char *content;
};

static ssize_t text_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	return sysfs_emit(page, "%s\n", container_of(attr, struct text_file, attr)->content);
}

#define TEXT(_name, text)						\
	(&((struct text_file[]) {{					\
		.attr.attr = { .name = _name, .mode = 0444 },		\
		.attr.show = text_show,					\
		.content = text,					\
	}})[0].attr.attr)

#define ALIAS(name, event, umask)	TEXT(name, "event=" #event ",umask=" #umask)

/* For an event that counts 64-byte lines. */
#define LINE_SCALE(name)		TEXT(name ".scale", "6.103515625e-5")
#define LINE_UNIT(name)			TEXT(name ".unit", "MiB")

umode_t phi_alias_is_visible(struct kobject *kobj, struct attribute *attr, int index)
{
	if (!PHI_SHOW_SCALES && (strstr(attr->name, ".scale") || strstr(attr->name, ".unit")))
		return 0;
	return attr->mode;
}

struct attribute *phi_cha_aliases[] = {
	ALIAS("clockticks",			0x00, 0x00),

	ALIAS("ingress_occupancy_irq",		0x11, 0x01),
	ALIAS("ingress_occupancy_irq_rej",	0x11, 0x02),
	ALIAS("ingress_occupancy_ipq",		0x11, 0x04),
	ALIAS("ingress_occupancy_prq",		0x11, 0x10),
	ALIAS("ingress_occupancy_prq_rej",	0x11, 0x20),
	ALIAS("ingress_inserts_irq",		0x13, 0x01),
	ALIAS("ingress_inserts_irq_rej",	0x13, 0x02),
	ALIAS("ingress_inserts_ipq",		0x13, 0x04),
	ALIAS("ingress_inserts_prq",		0x13, 0x10),
	ALIAS("ingress_inserts_prq_rej",	0x13, 0x20),
	ALIAS("counter0_occupancy",		0x1f, 0x00),

	ALIAS("sf_lookup_read",			0x34, 0x03),
	ALIAS("sf_lookup_write",		0x34, 0x05),
	ALIAS("sf_lookup_remote_snoop",		0x34, 0x09),
	ALIAS("sf_lookup_any",			0x34, 0x11),

	ALIAS("tor_inserts_all",		0x35, 0x3f),
	ALIAS("tor_inserts_hit",		0x35, 0x1f),
	ALIAS("tor_inserts_miss",		0x35, 0x2f),
	ALIAS("tor_inserts_evict",		0x35, 0x32),
	ALIAS("tor_inserts_irq",		0x35, 0x31),
	ALIAS("tor_inserts_irq_hit",		0x35, 0x11),
	ALIAS("tor_inserts_irq_miss",		0x35, 0x21),
	ALIAS("tor_inserts_prq",		0x35, 0x34),
	ALIAS("tor_inserts_prq_hit",		0x35, 0x14),
	ALIAS("tor_inserts_prq_miss",		0x35, 0x24),
	ALIAS("tor_inserts_ipq",		0x35, 0x38),
	ALIAS("tor_inserts_ipq_hit",		0x35, 0x18),
	ALIAS("tor_inserts_ipq_miss",		0x35, 0x28),

	ALIAS("tor_occupancy_all",		0x36, 0x3f),
	ALIAS("tor_occupancy_hit",		0x36, 0x1f),
	ALIAS("tor_occupancy_miss",		0x36, 0x2f),
	ALIAS("tor_occupancy_evict",		0x36, 0x32),
	ALIAS("tor_occupancy_irq",		0x36, 0x31),
	ALIAS("tor_occupancy_irq_hit",		0x36, 0x11),
	ALIAS("tor_occupancy_irq_miss",		0x36, 0x21),
	ALIAS("tor_occupancy_prq",		0x36, 0x34),
	ALIAS("tor_occupancy_prq_hit",		0x36, 0x14),
	ALIAS("tor_occupancy_prq_miss",		0x36, 0x24),
	ALIAS("tor_occupancy_ipq",		0x36, 0x38),
	ALIAS("tor_occupancy_ipq_hit",		0x36, 0x18),
	ALIAS("tor_occupancy_ipq_miss",		0x36, 0x28),

	ALIAS("ring_ad_up_even",		0xa6, 0x01),
	ALIAS("ring_ad_up_odd",			0xa6, 0x02),
	ALIAS("ring_ad_down_even",		0xa6, 0x04),
	ALIAS("ring_ad_down_odd",		0xa6, 0x08),
	ALIAS("ring_ad_left_even",		0xa7, 0x01),
	ALIAS("ring_ad_left_odd",		0xa7, 0x02),
	ALIAS("ring_ad_right_even",		0xa7, 0x04),
	ALIAS("ring_ad_right_odd",		0xa7, 0x08),
	ALIAS("ring_ak_up_even",		0xa8, 0x01),
	ALIAS("ring_ak_up_odd",			0xa8, 0x02),
	ALIAS("ring_ak_down_even",		0xa8, 0x04),
	ALIAS("ring_ak_down_odd",		0xa8, 0x08),
	ALIAS("ring_ak_left_even",		0xa9, 0x01),
	ALIAS("ring_ak_left_odd",		0xa9, 0x02),
	ALIAS("ring_ak_right_even",		0xa9, 0x04),
	ALIAS("ring_ak_right_odd",		0xa9, 0x08),
	ALIAS("ring_bl_up_even",		0xaa, 0x01),
	ALIAS("ring_bl_up_odd",			0xaa, 0x02),
	ALIAS("ring_bl_down_even",		0xaa, 0x04),
	ALIAS("ring_bl_down_odd",		0xaa, 0x08),
	ALIAS("ring_bl_left_even",		0xab, 0x01),
	ALIAS("ring_bl_left_odd",		0xab, 0x02),
	ALIAS("ring_bl_right_even",		0xab, 0x04),
	ALIAS("ring_bl_right_odd",		0xab, 0x08),
	ALIAS("ring_iv_up",			0xac, 0x01),
	ALIAS("ring_iv_down",			0xac, 0x04),
	ALIAS("ring_iv_left",			0xad, 0x01),
	ALIAS("ring_iv_right",			0xad, 0x04),
	NULL
};

struct attribute *phi_edc_eclk_aliases[] = {
	ALIAS("clockticks",			0x00, 0x00),
	ALIAS("fixed_clockticks",		0xff, 0x00),
	ALIAS("rpq_inserts",			0x01, 0x01),
	LINE_SCALE("rpq_inserts"), LINE_UNIT("rpq_inserts"),
	ALIAS("wpq_inserts",			0x02, 0x01),
	LINE_SCALE("wpq_inserts"), LINE_UNIT("wpq_inserts"),
	NULL
};

struct attribute *phi_edc_uclk_aliases[] = {
	ALIAS("clockticks",			0x00, 0x00),
	ALIAS("fixed_clockticks",		0xff, 0x00),
	ALIAS("access_hit_clean",		0x02, 0x01),
	ALIAS("access_hit_dirty",		0x02, 0x02),
	ALIAS("access_miss_clean",		0x02, 0x04),
	ALIAS("access_miss_dirty",		0x02, 0x08),
	ALIAS("access_miss_invalid",		0x02, 0x10),
	NULL
};

struct attribute *phi_imc_aliases[] = {
	ALIAS("clockticks",			0x00, 0x00),
	ALIAS("fixed_clockticks",		0xff, 0x00),
	ALIAS("cas_count_read",			0x03, 0x01),
	LINE_SCALE("cas_count_read"), LINE_UNIT("cas_count_read"),
	ALIAS("cas_count_write",		0x03, 0x02),
	LINE_SCALE("cas_count_write"), LINE_UNIT("cas_count_write"),
	ALIAS("cas_count_all",			0x03, 0x03),
	LINE_SCALE("cas_count_all"), LINE_UNIT("cas_count_all"),

	/*
	 * perf keeps these four for PMUs called uncore_imc_dclk_N. A second PMU of
	 * that name would be counted again by any pattern that matches uncore_imc*.
	 */
	ALIAS("unc_m_d_clockticks",		0x00, 0x00),
	ALIAS("unc_m_cas_count.rd",		0x03, 0x01),
	ALIAS("unc_m_cas_count.wr",		0x03, 0x02),
	ALIAS("unc_m_cas_count.all",		0x03, 0x03),
	NULL
};

struct attribute *phi_imc_uclk_aliases[] = {
	ALIAS("clockticks",			0x00, 0x00),
	ALIAS("fixed_clockticks",		0xff, 0x00),
	NULL
};

struct attribute *phi_m2pcie_aliases[] = {
	ALIAS("ingress_not_empty_idi",		0x10, 0x01),
	ALIAS("ingress_not_empty_ncb",		0x10, 0x02),
	ALIAS("ingress_not_empty_ncs",		0x10, 0x04),
	ALIAS("ingress_not_empty_all",		0x10, 0x80),
	ALIAS("egress_not_empty_ad_0",		0x23, 0x01),
	ALIAS("egress_not_empty_ak_0",		0x23, 0x02),
	ALIAS("egress_not_empty_bl_0",		0x23, 0x04),
	ALIAS("egress_not_empty_ad_1",		0x23, 0x08),
	ALIAS("egress_not_empty_ak_1",		0x23, 0x10),
	ALIAS("egress_not_empty_bl_1",		0x23, 0x20),
	ALIAS("egress_inserts_ad_0",		0x24, 0x01),
	ALIAS("egress_inserts_ak_0",		0x24, 0x02),
	ALIAS("egress_inserts_bl_0",		0x24, 0x04),
	ALIAS("egress_inserts_ak_crd_0",	0x24, 0x08),
	ALIAS("egress_inserts_ad_1",		0x24, 0x10),
	ALIAS("egress_inserts_ak_1",		0x24, 0x20),
	ALIAS("egress_inserts_bl_1",		0x24, 0x40),
	ALIAS("egress_inserts_ak_crd_1",	0x24, 0x80),
	ALIAS("egress_full_ad_0",		0x25, 0x01),
	ALIAS("egress_full_ak_0",		0x25, 0x02),
	ALIAS("egress_full_bl_0",		0x25, 0x04),
	ALIAS("egress_full_ad_1",		0x25, 0x08),
	ALIAS("egress_full_ak_1",		0x25, 0x10),
	ALIAS("egress_full_bl_1",		0x25, 0x20),
	NULL
};

struct attribute *phi_ubox_aliases[] = {
	ALIAS("fixed_clockticks",		0xff, 0x00),
	NULL
};
