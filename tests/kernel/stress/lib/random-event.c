// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <stdlib.h>

#include "event.h"
#include "machine.h"
#include "random-event.h"

#define COUNT(array)	(sizeof(array) / sizeof(*(array)))
#define PICK(array)	((array)[random_below(COUNT(array))])

/* Long enough for the guest to get something done between two interrupts. */
#define SHORTEST_PERIOD	50000

static const uint64_t knc_codes[] = {
	0x0000, 0x0001, 0x0003, 0x0012, 0x0016, 0x002a, 0x10cb, 0x10f6, 0x10f7, 0x2016,
};

static const uint64_t knl_codes[] = {
	0x003c, 0x00c0, 0x00c4, 0x0300, 0x0404, 0x412e, 0x01b7, 0x01b7, 0x02b7, 0x02b7,
};

static const uint64_t offcore_values[] = {
	0x18000, 0x10001, 0x10100, 0x4000000001, 0x3f80608000, 0x3f81808000,
};

static const uint64_t uncore_codes[] = {
	0x0000, 0x00ff, 0x0101, 0x0102, 0x0103, 0x0111, 0x001f, 0x0123, 0x1134, 0x3135, 0x3136,
};

void random_seed(unsigned int seed)
{
	srandom(seed);
}

unsigned int random_below(unsigned int limit)
{
	return random() % limit;
}

/* Usually @value itself, sometimes with a wrong bit or two, and now and then anything. */
static uint64_t mutated(uint64_t value)
{
	if (one_in(20))
		return (uint64_t)random() << 33 ^ (uint64_t)random() << 11 ^ random();
	while (one_in(3))
		value ^= 1ULL << random_below(one_in(4) ? 64 : 32);
	return value;
}

static void random_sampling(struct perf_event_attr *attr)
{
	attr->sample_period = (uint64_t)SHORTEST_PERIOD << (one_in(4) ? random_below(47) : 0);
	attr->sample_type = PERF_SAMPLE_IP | (one_in(4) ? PERF_SAMPLE_ADDR : 0);
	attr->precise_ip = one_in(4) ? random_below(4) : 0;
	if (one_in(6)) {
		attr->sample_type |= PERF_SAMPLE_BRANCH_STACK;
		attr->branch_sample_type = one_in(2) ? PERF_SAMPLE_BRANCH_ANY : random_below(1 << 12);
	}
}

void random_core_event(struct perf_event_attr *attr)
{
	if (one_in(6))
		event_init(attr, PERF_TYPE_HARDWARE, random_below(PERF_COUNT_HW_MAX + 1));
	else if (one_in(6))
		event_init(attr, PERF_TYPE_HW_CACHE,
			   random_below(8) | random_below(4) << 8 | random_below(3) << 16);
	else
		event_init(attr, PERF_TYPE_RAW,
			   mutated(cpu_is_knc() ? PICK(knc_codes) : PICK(knl_codes)));
	attr->config1 = mutated(PICK(offcore_values));
	attr->exclude_user = one_in(6);
	attr->exclude_kernel = one_in(3);
	attr->exclude_guest = one_in(3);
	attr->inherit = one_in(8);
	attr->exclusive = one_in(30);
	if (one_in(4))
		random_sampling(attr);
}

int random_uncore_type(void)
{
	/* Few boxes of each type, so that processes compete for them. */
	static const char * const boxes[] = {
		"cha_0", "cha_0", "cha_1", "cha_37", "edc_eclk_0", "edc_uclk_7", "imc_0", "imc_5",
		"imc_uclk_1", "m2pcie", "irp", "pcu", "ubox",
	};
	char type[16];

	if (file_read(type, sizeof(type), "/sys/bus/event_source/devices/uncore_%s/type",
		      PICK(boxes)) <= 0)
		return -1;
	return atoi(type);
}

void random_uncore_event(struct perf_event_attr *attr, int type)
{
	event_init(attr, type, mutated(PICK(uncore_codes)));
	if (one_in(3))
		attr->config1 = mutated(0) << (one_in(2) ? 32 : 0);
	attr->exclude_kernel = one_in(40);
	attr->exclusive = one_in(30);
	if (one_in(40))
		random_sampling(attr);
}

bool may_follow_counter_0(const struct perf_event_attr *attr)
{
	return attr->type >= PERF_TYPE_MAX && (attr->config & 0xff) == 0x1f;
}

bool always_counts(const struct perf_event_attr *attr)
{
	if (attr->type >= PERF_TYPE_MAX)
		return attr->config == 0x00 || attr->config == 0xff;
	return attr->type == PERF_TYPE_HARDWARE && attr->config == PERF_COUNT_HW_INSTRUCTIONS &&
	       !attr->exclude_user && !attr->exclude_kernel;
}
