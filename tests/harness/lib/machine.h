/* SPDX-License-Identifier: GPL-2.0 */
/* The machine that a test runs on. Errors are negative errno values. */
#ifndef TESTS_MACHINE_H
#define TESTS_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef __printf
#define __printf(text, first) __attribute__((__format__(__printf__, text, first)))
#endif

/* From CPUID. Knights Mill has the PMU of Knights Landing, and counts as one. */
bool cpu_is_knl(void);
bool cpu_is_knc(void);

/* What phivm says about this boot; all false on hardware. */
bool on_model(void);
bool model_has_fault(const char *name);
bool model_has_setting(const char *name_and_value);
bool model_in_cache_mode(void);

/* Totals that the model keeps apart from the PMU, under phivm --set meter=on. */
enum meter { METER_INSTRUCTIONS, METER_ACCESSES };

uint64_t model_meter(enum meter total);

/* Leaves a mark in phivm's --trace, or exits. */
void model_mark(uint64_t value);

/* How often the kernel's log holds @text. */
int kernel_logged(const char *text);

bool variable_has_word(const char *variable, const char *word);

uint64_t now_ns(void);

/* Of the machine. musl's sysconf() gives those that the caller may run on. */
int cpu_count(void);

int pin_to_cpu(int cpu);
int cpu_set_online(int cpu, bool online);
int drop_privileges(void);

int msr_read(int cpu, uint32_t msr, uint64_t *value);
int msr_write(int cpu, uint32_t msr, uint64_t value);

/* Exits on an error, so that none looks like a value. */
uint64_t msr_value(int cpu, uint32_t msr);

/* Reads a small file without its last newline, and returns the length. */
__printf(3, 4) int file_read(char *text, size_t size, const char *path_format, ...);
__printf(2, 3) int file_write(const char *text, const char *path_format, ...);

#endif
