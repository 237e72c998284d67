// SPDX-License-Identifier: GPL-2.0
/* Precise events: the very instruction, and the address that it loaded. */
#include "harness.h"
#include "lib/knl.h"
#include "lib/labelled.h"
#include "lib/samples.h"

#define L2_MISS_LOADS		0x0404
#define ALL_LOADS		0x4004
#define BRANCHES		0x00c4

#define PERIOD			1009
#define FEWEST_SAMPLES		(STREAM_LINES / PERIOD * 3 / 4 - 1)

static struct perf_event_attr precise(uint32_t type, uint64_t config)
{
	struct perf_event_attr attr = user_event(type, config);

	attr.precise_ip = 2;
	attr.sample_period = PERIOD;
	return attr;
}

static int sample_loads(struct sampler *sampler, struct perf_event_attr attr, const char *memory)
{
	int error = sampler_open(sampler, attr, PERIOD);

	if (error)
		return error;
	event_enable(sampler->fd);
	load_lines(memory, STREAM_LINES);
	return event_disable(sampler->fd);
}

/* How many samples are exact, and lie between the two instructions. */
static uint64_t exact_samples(struct sampler *sampler, const char *first, const char *last)
{
	const struct sample *sample;
	uint64_t count = 0;

	while ((sample = sampler_next(sampler)))
		count += sample->header.misc & PERF_RECORD_MISC_EXACT_IP &&
			 sample->ip >= (uintptr_t)first && sample->ip <= (uintptr_t)last;
	return count;
}

TEST(precise_events_open_only_where_the_kernel_can_read_their_records)
{
	SKIP_UNLESS_KNL();
	EXPECT_EQ(kernel_has("pebs-format-2") ? 0 : -EOPNOTSUPP,
		  try_open(precise(PERF_TYPE_RAW, BRANCHES)));
}

TEST(events_that_write_no_record_are_refused)
{
	struct perf_event_attr offcore = precise(PERF_TYPE_RAW, OFFCORE_0);

	SKIP_UNLESS_KNL();
	offcore.config1 = ANY_REQUEST | ANY_RESPONSE;
	EXPECT_EQ(-EOPNOTSUPP, try_open(offcore));
	EXPECT_EQ(-EOPNOTSUPP, try_open(precise(PERF_TYPE_RAW, ALL_LOADS)));
	EXPECT_EQ(-EOPNOTSUPP, try_open(precise(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES)));
}

TEST(of_the_memory_events_only_those_that_intel_lists_are_precise)
{
	const uint64_t umasks_of[] = { [0x03] = 0x01 | 0x08, [0x04] = 0x02 | 0x04 | 0x08 | 0x20 };

	SKIP_UNLESS_KNL();
	SKIP_UNLESS_KERNEL_HAS("pebs-format-2");
	for (int event = 0x03; event <= 0x04; event++) {
		for (int umask = 0x01; umask <= 0x80; umask <<= 1) {
			EXPECT_EQ(umasks_of[event] & umask ? 0 : -EOPNOTSUPP,
				  try_open(precise(PERF_TYPE_RAW, umask << 8 | event)))
				TH_LOG("for event %#x, umask %#x", event, umask);
		}
	}
}

TEST(a_miss_names_its_instruction_and_its_data)
{
	const char *memory = memory_in(ANY_MEMORY, STREAM_BYTES);
	uint64_t count = 0, step = 0;
	const struct sample *sample;
	struct sampler sampler;

	SKIP_UNLESS_KNL();
	SKIP_UNLESS_KERNEL_HAS("pebs-format-2");
	ASSERT_EQ(0, sample_loads(&sampler, precise(PERF_TYPE_RAW, L2_MISS_LOADS), memory));
	while ((sample = sampler_next(&sampler))) {
		if (sample->ip != (uintptr_t)the_load)
			continue;
		EXPECT_TRUE(sample->header.misc & PERF_RECORD_MISC_EXACT_IP);
		/* It is a line that the loop came to after that of the last sample. */
		while (step < STREAM_LINES &&
		       (uintptr_t)memory + scattered_offset(step) != sample->address)
			step++;
		EXPECT_GT(STREAM_LINES, step++);
		count++;
	}
	EXPECT_BETWEEN(FEWEST_SAMPLES, STREAM_LINES / PERIOD + 1, count);
}

TEST(a_branch_names_its_instruction)
{
	const char *memory = memory_in(ANY_MEMORY, STREAM_BYTES);
	struct sampler sampler;

	SKIP_UNLESS_KNL();
	SKIP_UNLESS_KERNEL_HAS("pebs-format-2");
	ASSERT_EQ(0, sample_loads(&sampler, precise(PERF_TYPE_RAW, BRANCHES), memory));
	EXPECT_BETWEEN(FEWEST_SAMPLES, STREAM_LINES / PERIOD + 1,
		       exact_samples(&sampler, the_branch, the_branch));
}

TEST(cycles_and_instructions_can_be_precise)
{
	const uint64_t configs[] = { PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS };

	SKIP_UNLESS_KNL();
	SKIP_UNLESS_KERNEL_HAS("pebs-format-2");
	for (size_t i = 0; i < ARRAY_SIZE(configs); i++) {
		struct sampler sampler;

		ASSERT_EQ(0, sample_loads(&sampler, precise(PERF_TYPE_HARDWARE, configs[i]),
					  memory_in(ANY_MEMORY, STREAM_BYTES)));
		EXPECT_LE(FEWEST_SAMPLES, exact_samples(&sampler, the_load, the_branch));
	}
}

TEST(only_one_counter_is_precise)
{
	int leader;

	SKIP_UNLESS_KNL();
	SKIP_UNLESS_KERNEL_HAS("pebs-format-2");
	leader = start_for_self(precise(PERF_TYPE_RAW, L2_MISS_LOADS), -1);
	ASSERT_LE(0, leader);
	EXPECT_EQ(-EINVAL, start_for_self(precise(PERF_TYPE_RAW, BRANCHES), leader));
	EXPECT_LE(0, start_for_self(user_event(PERF_TYPE_RAW, BRANCHES), leader));
}

TEST_HARNESS_MAIN
