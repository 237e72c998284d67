/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The uncore of Knights Landing and Knights Mill: one package with up to 66
 * boxes, each a PMU with a few 48-bit counters and no interrupt.
 */
#ifndef PHI_UNCORE_H
#define PHI_UNCORE_H

#undef pr_fmt
#define pr_fmt(text)	"Performance Events: Xeon Phi uncore: " text

#include <linux/device.h>
#include <linux/hrtimer.h>
#include <linux/irq_work.h>
#include <linux/kobject.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/spinlock.h>
#include <linux/workqueue.h>

#include "compat.h"

#define PHI_COUNTER_MASK		GENMASK_ULL(47, 0)

/* A box has up to four general counters. The fixed one is numbered after them. */
#define PHI_FIXED_COUNTER		4
#define PHI_MAX_COUNTERS		5

/* The value of attr.config that asks for the fixed counter. */
#define PHI_CONFIG_FIXED		0xff

/* On a CHA, counters 1 to 3 count with this event whatever counter 0 is counting. */
#define PHI_CHA_COUNTER0_OCCUPANCY	0x1f

/* Event select */
#define PHI_SELECT_EVENT		GENMASK_ULL(7, 0)
#define PHI_SELECT_UMASK		GENMASK_ULL(15, 8)
#define PHI_SELECT_QUEUE_RESET		BIT_ULL(16)
#define PHI_SELECT_CLEAR		BIT_ULL(17)
#define PHI_SELECT_EDGE			BIT_ULL(18)
#define PHI_SELECT_THREAD_FILTER	BIT_ULL(19)
#define PHI_SELECT_OVERFLOW		BIT_ULL(20)
#define PHI_SELECT_ENABLE		BIT_ULL(22)
#define PHI_SELECT_INVERT		BIT_ULL(23)
#define PHI_SELECT_THRESHOLD		GENMASK_ULL(31, 24)

/* A CHA's filters as in attr.config1: register 0, then register 1 from bit 32. */
#define PHI_FILTER_THREAD		GENMASK_ULL(8, 0)
#define PHI_FILTER_LINK			BIT_ULL(12)
#define PHI_FILTER_STATE		GENMASK_ULL(20, 18)
#define PHI_FILTER_REMOTE		BIT_ULL(32)
#define PHI_FILTER_LOCAL		BIT_ULL(33)
#define PHI_FILTER_ALL_OPCODES		BIT_ULL(35)
#define PHI_FILTER_NEAR_MEMORY		BIT_ULL(36)
#define PHI_FILTER_NOT_NEAR_MEMORY	BIT_ULL(37)
#define PHI_FILTER_OPCODE		GENMASK_ULL(60, 41)
#define PHI_FILTER_C6			BIT_ULL(61)
#define PHI_FILTER_NON_COHERENT		BIT_ULL(62)
#define PHI_FILTER_ISOCHRONOUS		BIT_ULL(63)

struct phi_box;
struct pci_dev;

/**
 * struct phi_access - a way to reach a box's registers; errors are -EIO
 * @read: one 32-bit read. All ones is data here, whatever it may mean.
 * @write: writes a control register
 * @read_counter: replaces *value, which holds the counter's previous reading
 * @select_stride: from one select to the next
 * @counter_stride: from one counter to the next
 */
struct phi_access {
	int (*read)(const struct phi_box *box, u32 reg, u32 *value);
	int (*write)(const struct phi_box *box, u32 reg, u32 value);
	int (*read_counter)(const struct phi_box *box, u32 reg, u64 *value);
	u8 select_stride;
	u8 counter_stride;
};

/* PCI offsets, or the MSRs of a type's first box. 0 if there is no such register. */
struct phi_registers {
	u16 box_control;
	u16 select;
	u16 counter;
	u16 filter;
	u16 fixed_control;
	u16 fixed_counter;
	u32 fixed_enable;	/* the bit that starts the fixed counter */
};

/* An event that only the first @nr_counters counters can count. */
struct phi_constraint {
	u8 event;
	u8 nr_counters;
};

/* A file in format/. Together they define which bits a request may set. */
struct phi_field {
	struct kobj_attribute attr;
	u64 config;
	u64 config1;
};

struct phi_box_type {
	const char *name;
	const char *perf_name;		/* what perf's event tables call it, if not @name */
	const char *libpfm_name;	/* the same for libpfm4 */
	u8 nr_boxes;
	u8 nr_counters;
	u8 msr_stride;
	u16 pci_device;			/* 0 for MSR boxes */
	const u8 *devfns;		/* by box number; NULL if the ID is enough */
	struct phi_registers regs;
	const struct phi_constraint *constraints;
	struct attribute_group formats;
	struct attribute_group aliases;
};

/* The filter bits that an event depends on, and what they must be. */
struct phi_filter {
	u64 mask;
	u64 value;
};

struct phi_event {
	struct perf_event *perf;
	struct phi_box *box;
	struct list_head node;		/* in box->events */
	u32 select;			/* with the enable bit */
	u8 allowed;			/* the counters that can count it */
	struct phi_filter filter;
	bool follows;			/* it counts what @followed does, on counter 0 */
	struct phi_event *followed;	/* NULL once that is closed */
	int counter;			/* negative while it is not in the hardware */
	u32 live_reg;			/* that counter's register; 0 if there is none, or lost */
	u64 value;			/* what it held when last read */
	bool lost;			/* a register failed, so its count has a hole */
	bool was_disabled;		/* when its box began to move to another CPU */
	struct irq_work disable_soon;
	struct work_struct disable;
};

/* Events that a box is to count at the same time. */
struct phi_event_set {
	struct phi_event *events[PHI_MAX_COUNTERS];
	int nr_events;
};

struct phi_counter {
	struct phi_event *event;
	u32 select_reg;
	u32 counter_reg;
};

#define PHI_NAME_SIZE	24

struct phi_pmu {
	struct pmu pmu;
	struct phi_box *box;
	char name[PHI_NAME_SIZE];
	struct kobject *formats, *aliases;	/* its directories, unless they are links */
};

struct phi_box {
	struct list_head node;		/* in phi_boxes */
	const struct phi_box_type *type;
	int number;
	u64 config_bits, config1_bits;	/* those that its fields cover */

	const struct phi_access *access;
	u32 reg_offset;			/* added to type->regs */
	struct pci_dev *pci;
	void __iomem *ecam;

	raw_spinlock_t lock;		/* guards the registers, and the fields up to @busy */
	struct list_head events;	/* all that are open */
	struct phi_event_set wanted;	/* those that the perf core has added */
	struct phi_counter counters[PHI_MAX_COUNTERS];
	u64 filter;			/* as last written, or 0 if unknown */
	int holds;			/* while nonzero, the hardware does not follow @wanted */
	bool stale;			/* @wanted has changed meanwhile */
	bool busy;			/* we have taken the box over */

	bool moving;			/* its events, to another CPU; read without the lock */
	struct phi_pmu pmu;
	struct phi_pmu *libpfm_pmu;
};

#define for_each_counter(counter, box)	\
	for (counter = (box)->counters; counter < (box)->counters + PHI_MAX_COUNTERS; counter++)

static inline const char *phi_box_name(const struct phi_box *box)
{
	return box->pmu.name;
}

/* hw_perf_event has no room for a pointer on every kernel, and its layout is kABI. */
static inline struct phi_event *to_phi_event(const struct perf_event *perf)
{
	return (struct phi_event *)perf->hw.event_base;
}

/* main.c */
extern struct list_head phi_boxes;
extern struct mutex phi_boxes_lock;
extern int phi_uncore_ready;

/* boxes.c */
extern const struct phi_box_type phi_box_types[];

/* aliases.c */
extern struct attribute *phi_cha_aliases[];
extern struct attribute *phi_edc_eclk_aliases[];
extern struct attribute *phi_edc_uclk_aliases[];
extern struct attribute *phi_imc_aliases[];
extern struct attribute *phi_imc_uclk_aliases[];
extern struct attribute *phi_m2pcie_aliases[];
extern struct attribute *phi_ubox_aliases[];
umode_t phi_alias_is_visible(struct kobject *kobj, struct attribute *attr, int index);

/* msr.c */
void phi_msr_attach(struct phi_box *box);
void phi_release_global_freeze(void);

/* pci.c */
int phi_pci_attach(struct phi_box *box);
void phi_pci_detach(struct phi_box *box);
void phi_pci_explain_unreachable(int nr_boxes);

/* filter.c */
int phi_filter_parse(struct phi_filter *filter, u64 config, u64 config1);
u64 phi_filter_unused(const struct phi_filter *filter, u64 config1);
bool phi_filter_merge(struct phi_filter *merged, const struct phi_filter *filter);
u64 phi_filter_registers(const struct phi_filter *filter);

/* counters.c */
void phi_poll_init(void);
void phi_poll_exit(void);
void phi_box_init(struct phi_box *box);
int phi_box_probe(const struct phi_box *box);
int phi_box_ping(const struct phi_box *box);
void phi_box_leave(struct phi_box *box);
void phi_counter_start(struct phi_box *box, int index, struct phi_event *event);
void phi_counter_stop(struct phi_box *box, struct phi_counter *counter);
void phi_event_read(struct perf_event *perf);

/* schedule.c */
void phi_box_hold(struct phi_box *box);
void phi_box_vacate(struct phi_box *box);
void phi_box_release(struct phi_box *box);
bool phi_event_is_orphan(const struct phi_event *event);
bool phi_event_set_add(struct phi_event_set *set, struct phi_event *event);
void phi_event_attach(struct phi_event *event);
void phi_event_detach(struct phi_event *event);
int phi_event_want(struct phi_event *event);
void phi_event_unwant(struct phi_event *event);

/* lost.c */
void phi_loss_init(struct phi_event *event);
void phi_loss_cancel(struct phi_event *event);
void phi_event_lose(struct phi_event *event);
void phi_event_disown_count(struct phi_event *event);

/* pmu.c */
int phi_pmu_register(struct phi_box *box, const struct phi_box *first);
void phi_pmu_unregister(struct phi_box *box);
int phi_pmu_name_taken(const char *name);

/* directories.c */
int phi_directories_add(struct phi_pmu *pmu, const struct phi_box *first);
void phi_directories_remove(struct phi_pmu *pmu);

/* hotplug.c */
extern unsigned int phi_uncore_cpu;
int phi_hotplug_init(void);
void phi_hotplug_exit(void);
void phi_hotplug_keep_disabled(struct phi_box *box);

/* suspend.c */
void phi_suspend_init(void);
void phi_suspend_exit(void);

/* identity.c */
int phi_identity_init(void);
void phi_identity_exit(void);

/* capture.c */
#ifdef CONFIG_PHI_PMU_CAPTURE
#define PHI_HAS_CAPTURE true
int phi_capture_init(void);
void phi_capture_exit(void);
#else
#define PHI_HAS_CAPTURE false
static inline int phi_capture_init(void) { return 0; }
static inline void phi_capture_exit(void) { }
#endif

#endif
