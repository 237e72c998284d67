/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An experiment borrows registers, reads what it wants, and ends with tell() or
 * give_back(). After its first failure it reads 0 and writes nothing.
 */
#ifndef SURVEY_H
#define SURVEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/base.h"

#define BIT(n)			(1ULL << (n))

#define SELECT_ENABLE		BIT(22)
#define LINE_BYTES		64
#define STREAM_BYTES		(4UL << 20)

/* An answer that gives its reason in place of one of the model's words. */
#define UNKNOWN(reason)		"unknown (" reason ")"

/* A CPU's MSRs, or a function's config space. */
struct space {
	int fd;			/* or a negative errno */
	size_t width;
};

extern struct space msrs;

/* borrow.c */
struct space open_space(const char *path, size_t width);
uint64_t peek(struct space space, uint32_t address);
void borrow(struct space space, uint32_t address, uint64_t value);
void fail_with(int error);

/* For a register that will change in some other way: restores what it holds now. */
void keep(struct space space, uint32_t address);

/* For a write that is undone by writing @undo, and not the old value. */
void borrow_until(struct space space, uint32_t address, uint64_t value, uint64_t undo);

/* Fails the experiment if another program counts with @select. */
void need_idle(struct space space, uint32_t select);

/* Restores every borrowed register, between two steps of an experiment. */
void put_back(void);

/* The same at its end. Returns its first error. */
int give_back(void);

/* False if the access faults, which here is a result and no failure. */
bool can_read_msr(uint32_t msr);
bool can_write_msr(uint32_t msr, uint64_t value);

/* Gives back, and prints a label with @count, or with the error. */
__printf(2, 3) void tell(uint64_t count, const char *label_format, ...);

void print_msr(uint32_t msr, const char *name);
void print_whether_stored(const char *name, uint32_t msr, int bit);

/* machine.c */
enum chip_kind { OTHER_CHIP, KNIGHTS_CORNER, KNIGHTS_LANDING };

enum chip_kind chip_kind(void);
int move_to_cpu(int cpu);

/* The number that a sysfs file starts with, or -1. */
long sysfs_number(const char *directory, const char *name);

/* Another hardware thread of CPU 0's core, or -1. */
int sibling_of_cpu_0(void);
int highest_cpu(void);
int set_cpu_online(int cpu, bool online);
struct space open_msrs_of(int cpu);

/* On Knights Landing, or -1 if this process cannot run there. Returns to CPU 0. */
int apic_id_of(int cpu);

#define CORE_OF(apic_id)	((apic_id) >> 2)
#define TILE_OF(apic_id)	((apic_id) >> 3)

/* For any CPU. False if it is offline, or the MSR faults. */
bool read_msr_of(int cpu, uint32_t msr, uint64_t *value);

/* main.c: these read each line of STREAM_BYTES once. */
void stream(void);
void stream_from(const char *start);

/* box.c */
#define CHAS			38
#define BOX_COUNTER_MASK	(BIT(48) - 1)
#define BOX_FREEZE		BIT(8)
#define BOX_FREEZE_ENABLE	BIT(16)

enum box_kind { CHA, PCU, UBOX, IMC_DCLK, IMC_UCLK, EDC_ECLK, EDC_UCLK, M2PCIE, IRP, BOX_KINDS };

/* With the addresses of its first counter and select. 0 where it has no such register. */
struct box {
	enum box_kind kind;
	int counters;
	uint32_t counter, select, control, fixed_control;
	struct space space;
};

struct box cha_box(int cha);

/* Takes note of a PCI function, if it is a box. It then keeps @config open, and returns true. */
bool add_pci_box(unsigned int id, struct space config);

/* If there is none, an experiment on it fails. */
struct box first_box(enum box_kind kind);

uint32_t counter_of(struct box box, int counter);
uint32_t select_of(struct box box, int counter);
void need_idle_box(struct box box);
void need_idle_uncore(void);

/* Needs the box idle, keeps its counters, and writes @control. */
void borrow_box(struct box box, uint32_t control);

/* How far the low half of a counter moves in a millisecond. */
uint32_t ticks_in_1_ms(struct space space, uint32_t counter);

/* answers.c prints these. Each returns a word of "phivm --set", or UNKNOWN(). */
const char *ask_box_reset(void);
const char *ask_freeze_needs_enable(void);
const char *ask_global_freeze_reads(void);
const char *ask_select_clear(void);
const char *ask_pci_latch(void);
const char *ask_cha_count(void);
const char *ask_cha_filter_reset(void);
const char *ask_cha_tid(void);
const char *ask_cha_state_event(void);
const char *ask_tile_cha(void);
const char *ask_offcore_scope(void);
const char *ask_offcore_counter(void);
const char *ask_offcore_snoop(void);
const char *ask_core_enable_reset(void);
const char *ask_cpu_online(void);
const char *ask_illegal_msr(void);
const char *ask_knc_spflt(void);
const char *ask_knc_select_19(void);

void print_answers(bool may_hotplug);
void survey_knc_core(void);
void survey_knl_core(void);
void survey_msr_boxes(void);
void survey_mesh(void);
void survey_pci_boxes(void);
void survey_costs(void);

#endif
