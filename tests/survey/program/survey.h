/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An experiment borrows registers, reads what it wants, and ends with tell() or
 * give_back(). After its first failure it reads 0 and writes nothing.
 */
#ifndef SURVEY_H
#define SURVEY_H

#include <stdint.h>

#include "machine.h"
#include "workload.h"

#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(*(array)))
#define BIT(n)			(1ULL << (n))

#define SELECT_ENABLE		BIT(22)
#define STREAM_BYTES		(4 * MIB)

/* CPU 0's MSRs, or a function's config space. */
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

/* Fails the experiment if another program counts with @select. */
void need_idle(struct space space, uint32_t select);

/* Restores every borrowed register. Returns the experiment's first error. */
int give_back(void);

/* Gives back, and prints a label with @count, or with the error. */
__printf(2, 3) void tell(uint64_t count, const char *label_format, ...);

void print_msr(uint32_t msr, const char *name);
void print_whether_stored(const char *name, uint32_t msr, int bit);

/* main.c */
void stream(void);

void survey_knc_core(void);
void survey_knl_core(void);
void survey_msr_boxes(void);
void survey_pci_boxes(void);
void survey_costs(void);

#endif
