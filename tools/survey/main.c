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

struct space msrs;

static char memory[STREAM_BYTES];

void stream_from(const char *start)
{
	for (const char *line = start; line < start + STREAM_BYTES; line += LINE_BYTES)
		asm volatile("cmpb $0, %0" : : "m" (*line) : "cc");
}

void stream(void)
{
	stream_from(memory);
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

static void survey_registers(bool may_hotplug)
{
	sigset_t all, before;

	/* Pages that were never written would all be one page of zeros. */
	memset(memory, 1, sizeof(memory));
	msrs = open_msrs_of(0);
	if (msrs.fd < 0)
		printf("/dev/cpu/0/msr: %s; it needs root and the msr module\n", strerror(-msrs.fd));
	printf("Memory events are counted while CPU 0 reads %lu lines.\n", STREAM_BYTES / LINE_BYTES);

	/* Neither Ctrl-C nor a lost connection may leave a register borrowed. */
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	if (chip_kind() == KNIGHTS_CORNER) {
		survey_knc_core();
	} else {
		survey_knl_core();
		survey_msr_boxes();
		survey_pci_boxes();
		survey_mesh();
	}
	print_answers(may_hotplug);
	sigprocmask(SIG_SETMASK, &before, NULL);
}

int main(int argc, char **argv)
{
	bool may_hotplug = argc == 2 && !strcmp(argv[1], "--hotplug");

	if (argc > 1 && !may_hotplug)
		errx(2, "the only option is --hotplug, which takes one CPU offline for a moment");
	/* If an experiment ends the program, the lines before it matter most. */
	setlinebuf(stdout);
	if (move_to_cpu(0))
		errx(EXIT_FAILURE, "cannot run on CPU 0");
	print_cpuid();
	if (chip_kind() != OTHER_CHIP)
		survey_registers(may_hotplug);
	else
		puts("This is not a Xeon Phi, so its registers are left alone.");
	survey_costs();
	return 0;
}
