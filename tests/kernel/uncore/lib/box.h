/* SPDX-License-Identifier: GPL-2.0 */
/* The uncore boxes, through perf and behind its back. Shares nothing with the driver. */
#ifndef TESTS_UNCORE_BOX_H
#define TESTS_UNCORE_BOX_H

#include <stdbool.h>
#include <stdint.h>

#include "event.h"
#include "machine.h"

#define COUNTER_WRAP	(1ULL << 48)
#define HALF_WRAP	(1ULL << 32)
#define SELECT_ENABLE	(1U << 22)
#define FIXED_COUNTER	4

#define CLOCK		"event=0"
#define FIXED_CLOCK	"event=0xff"
/* The model counts nothing for this, so a test can move the counter by an exact amount. */
#define SILENT		"event=0x7e"

struct box_type {
	const char *name;
	int nr_boxes;
	int nr_counters;
	int pci_id;		/* 0 in MSR space */
	int first_device, first_function, functions_per_device;
	int msr_stride;
	int control, select, counter, fixed_control, fixed_counter;
	uint32_t fixed_enable;
	uint32_t select_bits;	/* those that a request may set */
};

extern const struct box_type cha, edc_eclk, edc_uclk, imc, imc_uclk, m2pcie, irp, pcu, ubox;
extern const struct box_type *const box_types[];

struct box {
	const struct box_type *type;
	int number;
	char pmu[32];
};

struct box box_of(const struct box_type *type, int number);
struct box last_box_of(const struct box_type *type);
bool box_exists(const struct box *box);
int box_cpu(const struct box *box);

/* Disabled, unless it joins a group. Returns the descriptor or a negative errno. */
__printf(3, 4) int box_open(const struct box *box, int leader, const char *terms_format, ...);

/* These exit on an error. */
__printf(2, 3) int box_start(const struct box *box, const char *terms_format, ...);
uint64_t box_read(const struct box *box, int reg);
void box_write(const struct box *box, int reg, uint32_t value);
uint64_t box_select(const struct box *box, int counter);
void box_set_select(const struct box *box, int counter, uint32_t value);
uint64_t box_counter(const struct box *box, int counter);
void box_set_counter(const struct box *box, int counter, uint64_t value);
void box_advance_counter(const struct box *box, int counter, uint64_t amount);
uint64_t cha_filters(const struct box *box);

/* The first general counter that is enabled, or -1. */
int box_busy_counter(const struct box *box);

/* The size of the function's config file, or a negative errno. */
int box_config_size(const struct box *box);

/* Does an enabled clock event count, once it has had a counter? */
bool count_rises(int fd);

/* Without a rotation timer events rotate in the tick, which an idle CPU does not have. */
void box_keep_rotating(const struct box *box);

/* Does read() come to fail within a few seconds? */
bool read_comes_to_fail(int fd);

bool driver_said(const char *text);

/* The model's switch for the faults that begin late. */
void set_late_faults(bool on);

#endif
