// SPDX-License-Identifier: GPL-2.0
/*
 * Prints facts about a Xeon Phi that no document gives, or on which documents
 * disagree. It programs idle counters by hand, so it needs none of our drivers.
 */
#include <cpuid.h>
#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "survey.h"

#define MSR_DEVICE "/dev/cpu/0/msr"

struct space msrs;

static void *memory;

void stream(void)
{
	stream_read(memory, STREAM_BYTES);
}

static void print_cpuid(void)
{
	static const unsigned int leaves[] = { 0x0, 0x1, 0x4, 0xa, 0xb };

	for (size_t i = 0; i < ARRAY_SIZE(leaves) && leaves[i] <= __get_cpuid_max(0, NULL); i++) {
		unsigned int eax, ebx, ecx, edx;

		__cpuid_count(leaves[i], 0, eax, ebx, ecx, edx);
		printf("cpuid 0x%x: %08x %08x %08x %08x\n", leaves[i], eax, ebx, ecx, edx);
	}
}

static void survey_registers(void)
{
	sigset_t all, before;

	memory = memory_on_node(STREAM_BYTES, -1);
	if (!memory)
		err(EXIT_FAILURE, "no memory for the stream");
	msrs = open_space(MSR_DEVICE, sizeof(uint64_t));
	if (msrs.fd < 0)
		printf(MSR_DEVICE ": %s; it needs root and the msr module\n", strerror(-msrs.fd));
	printf("Memory events are counted while CPU 0 reads %lu lines.\n", STREAM_BYTES / LINE_BYTES);

	/* Neither Ctrl-C nor a lost connection may leave a register borrowed. */
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	if (cpu_is_knc()) {
		survey_knc_core();
	} else {
		survey_knl_core();
		survey_msr_boxes();
		survey_pci_boxes();
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
}

int main(void)
{
	/* If an experiment ends the program, the lines before it matter most. */
	setlinebuf(stdout);
	if (pin_to_cpu(0))
		errx(EXIT_FAILURE, "cannot run on CPU 0");
	print_cpuid();
	if (cpu_is_knc() || cpu_is_knl())
		survey_registers();
	else
		puts("This is not a Xeon Phi, so its registers are left alone.");
	survey_costs();
	return 0;
}
