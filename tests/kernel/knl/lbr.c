// SPDX-License-Identifier: GPL-2.0
/* The last eight branches of each sample. */
#include "harness.h"
#include "lib/knl.h"
#include "lib/labelled.h"
#include "lib/samples.h"

#define LBR_ENTRIES	8

#define TURNS		20000
#define PERIOD		2003

enum { CALL, RETURN, INDIRECT_CALL, INDIRECT_RETURN, LOOP, KINDS };

static const struct {
	const char *from, *to;
} branches[KINDS] = {
	[CALL]			= { call_site, callee },
	[RETURN]		= { callee, indirect_site },
	[INDIRECT_CALL]		= { indirect_site, callee },
	[INDIRECT_RETURN]	= { callee, after_calls },
	[LOOP]			= { loop_site, call_site },
};

struct tally {
	uint64_t samples, full_samples, strangers;
	uint64_t seen[KINDS], mispredicted[KINDS], predicted[KINDS];
};

static void add_branch(struct tally *tally, const struct perf_branch_entry *entry)
{
	for (int kind = 0; kind < KINDS; kind++) {
		if (entry->from == (uintptr_t)branches[kind].from &&
		    entry->to == (uintptr_t)branches[kind].to) {
			tally->seen[kind]++;
			tally->mispredicted[kind] += entry->mispred;
			tally->predicted[kind] += entry->predicted;
			return;
		}
	}
	tally->strangers++;
}

static struct perf_event_attr with_branches(uint64_t filter)
{
	struct perf_event_attr attr = user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);

	attr.branch_sample_type = PERF_SAMPLE_BRANCH_USER | filter;
	return attr;
}

static int record(struct tally *tally, uint64_t filter)
{
	const struct sample *sample;
	struct sampler sampler;
	int error = sampler_open(&sampler, with_branches(filter), PERIOD);

	*tally = (struct tally){};
	if (error)
		return error;

	event_enable(sampler.fd);
	take_branches(TURNS);
	event_disable(sampler.fd);

	while ((sample = sampler_next(&sampler))) {
		tally->samples++;
		tally->full_samples += sample->branch_count == LBR_ENTRIES;
		for (uint64_t i = 0; i < sample->branch_count; i++)
			add_branch(tally, &sample->branches[i]);
	}
	return 0;
}

FIXTURE(lbr) {
	struct tally tally;
};

FIXTURE_VARIANT(lbr) {
	uint64_t filter;
	unsigned int kinds;
};

FIXTURE_VARIANT_ADD(lbr, any) { PERF_SAMPLE_BRANCH_ANY, (1 << KINDS) - 1 };
FIXTURE_VARIANT_ADD(lbr, calls) { PERF_SAMPLE_BRANCH_ANY_CALL, 1 << CALL | 1 << INDIRECT_CALL };
FIXTURE_VARIANT_ADD(lbr, indirect_calls) { PERF_SAMPLE_BRANCH_IND_CALL, 1 << INDIRECT_CALL };
FIXTURE_VARIANT_ADD(lbr, conditional) { PERF_SAMPLE_BRANCH_COND, 1 << LOOP };
FIXTURE_VARIANT_ADD(lbr, returns) {
	PERF_SAMPLE_BRANCH_ANY_RETURN, 1 << RETURN | 1 << INDIRECT_RETURN
};

FIXTURE_SETUP(lbr)
{
	SKIP_UNLESS_KNL();
	if (variant->filter == PERF_SAMPLE_BRANCH_COND)
		SKIP_UNLESS_KERNEL_HAS("conditional-branches");
	ASSERT_EQ(0, record(&self->tally, variant->filter));
}

FIXTURE_TEARDOWN(lbr)
{
}

/* The kernel filters once more, so only the chip's own filter leaves eight entries. */
TEST_F(lbr, fills_eight_entries_with_what_was_asked_for)
{
	const struct tally *tally = &self->tally;

	ASSERT_LE(50, tally->samples);
	EXPECT_LE(tally->samples * 8 / 10, tally->full_samples);
	EXPECT_GE(tally->samples, tally->strangers);
	for (int kind = 0; kind < KINDS; kind++) {
		bool wanted = variant->kinds & 1 << kind;

		EXPECT_BETWEEN(wanted ? tally->samples / 2 : 0, wanted ? UINT64_MAX : 0,
			       tally->seen[kind]);
	}
}

/* The chip says that it has no such flag. The model mispredicts every indirect call. */
TEST(entries_say_whether_they_were_mispredicted)
{
	struct tally tally;

	SKIP_UNLESS_KNL();
	ASSERT_EQ(0, record(&tally, PERF_SAMPLE_BRANCH_ANY));
	for (int kind = 0; kind < KINDS; kind++) {
		ASSERT_NE(0, tally.seen[kind]);
		EXPECT_EQ(tally.seen[kind], tally.predicted[kind] + tally.mispredicted[kind]);
		if (on_model())
			EXPECT_EQ(kind == INDIRECT_CALL ? tally.seen[kind] : 0,
				  tally.mispredicted[kind]);
	}
}

TEST(each_thread_of_a_core_has_its_own_filter)
{
	struct perf_event_attr calls = with_branches(PERF_SAMPLE_BRANCH_ANY_CALL);
	struct perf_event_attr returns = with_branches(PERF_SAMPLE_BRANCH_ANY_RETURN);
	char siblings[64];
	int first, second;

	SKIP_UNLESS_KNL();
	ASSERT_LT(0, file_read(siblings, sizeof(siblings),
			       "/sys/devices/system/cpu/cpu0/topology/thread_siblings_list"));
	SKIP_UNLESS(sscanf(siblings, "%d%*c%d", &first, &second) == 2, "needs two threads");

	calls.sample_type = PERF_SAMPLE_BRANCH_STACK;
	calls.sample_period = INT32_MAX;
	returns.sample_type = calls.sample_type;
	returns.sample_period = calls.sample_period;
	EXPECT_EQ(0, time_waited(start_on_cpu(calls, first, -1)));
	EXPECT_EQ(0, time_waited(start_on_cpu(returns, second, -1)));
}

TEST(an_offcore_event_can_have_branches)
{
	struct perf_event_attr attr = offcore_event(OFFCORE_1, READS | OUTSTANDING);
	char *memory = memory_in(ANY_MEMORY, STREAM_BYTES);
	const struct sample *sample;
	struct sampler sampler;
	int full_samples = 0;

	SKIP_UNLESS_KNL();
	attr.branch_sample_type = PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_ANY;
	ASSERT_EQ(0, sampler_open(&sampler, attr, STREAM_LINES));
	event_enable(sampler.fd);
	stream_read(memory, STREAM_BYTES);
	event_disable(sampler.fd);
	while ((sample = sampler_next(&sampler)))
		full_samples += sample->branch_count == LBR_ENTRIES;
	EXPECT_LT(0, full_samples);
}

/* A thread has one filter, so the second event waits. It must not keep an MSR meanwhile. */
TEST(an_offcore_event_that_waits_for_the_filter_gives_its_msr_back)
{
	struct perf_event_attr offcore = offcore_event(OFFCORE_0, READS | ANY_RESPONSE);
	struct perf_event_attr calls = with_branches(PERF_SAMPLE_BRANCH_ANY_CALL);
	struct perf_event_attr writes = offcore_event(OFFCORE_0, RFOS | ANY_RESPONSE);
	char *memory = memory_in(ANY_MEMORY, STREAM_BYTES);
	int first, second;

	SKIP_UNLESS_KNL();
	ASSERT_NE(NULL, memory);
	ASSERT_EQ(0, pin_to_cpu(0));
	calls.sample_type = PERF_SAMPLE_BRANCH_STACK;
	calls.sample_period = INT32_MAX;
	offcore.sample_type = calls.sample_type;
	offcore.sample_period = calls.sample_period;
	offcore.branch_sample_type = PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_ANY_RETURN;
	first = start_for_self(calls, -1);
	second = start_for_self(offcore, -1);
	ASSERT_LE(0, first);
	ASSERT_LE(0, second);
	take_branches(TURNS);
	close(second);
	close(first);

	first = event_open(&writes, 0, -1, -1);
	second = start_for_self(offcore_event(OFFCORE_1, ANY_REQUEST | ANY_RESPONSE), first);
	ASSERT_EQ(0, event_enable(first));
	stream_write(memory, STREAM_BYTES);
	EXPECT_STREAM(event_value(first));
	EXPECT_STREAM(event_value(second));
}

TEST_HARNESS_MAIN
