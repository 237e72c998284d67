// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdlib.h>
#include <string.h>
#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

#include "topology.h"

#define FAMILY_KNC	0x0b
#define MODEL_KNL	0x57
#define MODEL_KNM	0x85

static enum phi_chip chip_of(unsigned int family, unsigned int model)
{
	if (family == FAMILY_KNC)
		return PHI_KNC;
	if (family == 6 && (model == MODEL_KNL || model == MODEL_KNM))
		return PHI_KNL;
	return PHI_OTHER;
}

enum phi_chip phi_this_chip(void)
{
#if defined(__x86_64__) || defined(__i386__)
	unsigned int signature, ebx, ecx, edx;

	__cpuid(1, signature, ebx, ecx, edx);
	return chip_of(signature >> 8 & 0xf, (signature >> 12 & 0xf0) | (signature >> 4 & 0xf));
#else
	return PHI_OTHER;
#endif
}

const char *phi_chip_name(enum phi_chip chip)
{
	return chip == PHI_KNC ? "Knights Corner" : chip == PHI_KNL ? "Knights Landing" : "this CPU";
}

const char *phi_chip_id(enum phi_chip chip)
{
	return chip == PHI_KNC ? "knc" : chip == PHI_KNL ? "knl" : "other";
}

static unsigned int cpuinfo_number(const char *cpuinfo, const char *label)
{
	const char *line = strstr(cpuinfo, label);
	const char *colon = line ? strchr(line, ':') : NULL;

	return colon ? atoi(colon + 1) : 0;
}

int phi_read_processor(struct phi_processor *processor)
{
	char cpuinfo[512];
	int error = phi_read_file(cpuinfo, sizeof(cpuinfo), "/proc/cpuinfo");

	processor->family = cpuinfo_number(cpuinfo, "\ncpu family\t");
	processor->model = cpuinfo_number(cpuinfo, "\nmodel\t");
	processor->chip = chip_of(processor->family, processor->model);
	processor->name = processor->chip == PHI_KNL && processor->model == MODEL_KNM ?
			  "Knights Mill" : phi_chip_name(processor->chip);
	return error;
}
