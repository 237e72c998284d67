// SPDX-License-Identifier: GPL-2.0
/* Offcore response events on one thread. */
#include "harness.h"
#include "lib/knl.h"

/* What Intel's own kernel took for the two MSRs together. */
#define ACCEPTED_BITS		0x7f9ffbffffULL

/* The best-known command spells out the ring and enable bits, and sets bits 33 and 34. */
#define PUBLISHED_SELECT	0x430000
#define PUBLISHED_MCDRAM	0x3f80608000ULL
#define PUBLISHED_DDR		0x3f81808000ULL

/* In cycles: the model's, and about 130 and 160 ns at the chips' 1.4 GHz. */
#define DDR_LATENCY		180
#define MCDRAM_LATENCY		220

#define CPU			0

/* Far more streams than it takes, unless the events count zero. */
#define MOST_ROUNDS		1000

FIXTURE(offcore) {
	char *ddr, *mcdram;
};

FIXTURE_SETUP(offcore)
{
	SKIP_UNLESS_KNL();
	ASSERT_EQ(0, pin_to_cpu(CPU));
	self->ddr = memory_in(DDR, STREAM_BYTES);
	self->mcdram = memory_in(MCDRAM, STREAM_BYTES);
	ASSERT_NE(NULL, self->ddr);
}

FIXTURE_TEARDOWN(offcore)
{
}

#define SKIP_UNLESS_FLAT() SKIP_UNLESS(self->mcdram, "needs MCDRAM in flat mode")

TEST_F(offcore, tells_mcdram_from_ddr)
{
	int mcdram = start_for_self(offcore_event(PUBLISHED_SELECT | OFFCORE_0, PUBLISHED_MCDRAM), -1);
	int ddr = start_for_self(offcore_event(PUBLISHED_SELECT | OFFCORE_1, PUBLISHED_DDR), -1);

	SKIP_UNLESS_FLAT();
	ASSERT_LE(0, mcdram);
	ASSERT_LE(0, ddr);

	scattered_read(self->mcdram, STREAM_BYTES);
	EXPECT_NO_STREAM(event_value(ddr));
	EXPECT_STREAM(event_value(mcdram));

	scattered_read(self->ddr, STREAM_BYTES);
	EXPECT_STREAM(event_value(ddr));
	EXPECT_STREAM(event_value(mcdram));

	EXPECT_EQ(PUBLISHED_MCDRAM, msr_value(CPU, MSR_OFFCORE_0));
	EXPECT_EQ(PUBLISHED_DDR, msr_value(CPU, MSR_OFFCORE_1));
}

TEST_F(offcore, any_request_counts_for_a_whole_cpu)
{
	int fd = start_on_cpu(offcore_event(OFFCORE_0, ANY_REQUEST | ANY_RESPONSE), CPU, -1);
	uint64_t reads;

	scattered_read(self->ddr, STREAM_BYTES);
	reads = event_value(fd);
	scattered_write(self->ddr, STREAM_BYTES);
	EXPECT_STREAM(event_value(fd) - reads);
	EXPECT_STREAM(reads);
}

TEST_F(offcore, two_values_with_one_umask_get_an_msr_each)
{
	int reads = start_for_self(offcore_event(OFFCORE_0, READS | ANY_RESPONSE), -1);
	int rfos = start_for_self(offcore_event(OFFCORE_0, RFOS | ANY_RESPONSE), -1);
	uint64_t waited = time_waited(reads) + time_waited(rfos);

	scattered_write(self->ddr, STREAM_BYTES);
	EXPECT_NO_STREAM(event_value(reads));
	EXPECT_STREAM(event_value(rfos));
	EXPECT_EQ(waited, time_waited(reads) + time_waited(rfos));
}

TEST_F(offcore, a_value_goes_to_the_msr_that_can_count_it)
{
	EXPECT_LE(0, start_for_self(offcore_event(OFFCORE_1, READS | OUTSTANDING), -1));
	EXPECT_LE(0, start_for_self(offcore_event(OFFCORE_0, PARTIAL_WRITES | ANY_RESPONSE), -1));
	EXPECT_EQ(READS | OUTSTANDING, msr_value(CPU, MSR_OFFCORE_0));
	EXPECT_EQ(PARTIAL_WRITES | ANY_RESPONSE, msr_value(CPU, MSR_OFFCORE_1));
}

/* Intel's event list words these limits as counter 0 and counter 1, so both readings are met. */
TEST_F(offcore, a_bit_that_needs_one_msr_gets_the_counter_of_that_number)
{
	static const struct {
		uint64_t value;
		int number;
	} cases[] = {
		{ READS | OUTSTANDING, 0 },
		{ PARTIAL_WRITES | ANY_RESPONSE, 1 },
		{ FULL_STREAMING_STORES | ANY_RESPONSE, 1 },
		{ PART_STREAMING_STORES | ANY_RESPONSE, 1 },
	};
	const uint64_t codes[] = { OFFCORE_0, OFFCORE_1 };

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		int number = cases[i].number;
		int fd = start_on_cpu(offcore_event(codes[!number], cases[i].value), CPU, -1);

		ASSERT_LE(0, fd);
		EXPECT_EQ(cases[i].value, msr_value(CPU, MSR_OFFCORE_0 + number));
		EXPECT_EQ(SELECT_ENABLE | codes[number],
			  msr_value(CPU, MSR_SELECT(number)) & (SELECT_ENABLE | SELECT_CODE));
		close(fd);
	}
}

TEST_F(offcore, values_that_need_the_same_msr_take_turns)
{
	int reads = start_for_self(offcore_event(OFFCORE_0, READS | OUTSTANDING), -1);
	int rfos = start_for_self(offcore_event(OFFCORE_1, RFOS | OUTSTANDING), -1);

	ASSERT_LE(0, reads);
	ASSERT_LE(0, rfos);
	while (event_value(reads) < STREAM_LINES || event_value(rfos) < STREAM_LINES) {
		scattered_read(self->ddr, STREAM_BYTES);
		scattered_write(self->ddr, STREAM_BYTES);
		ASSERT_EQ(0, msr_value(CPU, MSR_OFFCORE_1) & OUTSTANDING);
		ASSERT_NE(0, msr_value(CPU, MSR_OFFCORE_0) & OUTSTANDING);
	}
	EXPECT_NE(0, time_waited(reads));
	EXPECT_NE(0, time_waited(rfos));
}

/* In turn, the third in line finds both MSRs taken, or one that it could share. */
TEST_F(offcore, more_events_than_counters_take_turns)
{
	const uint64_t made[] = { READS | FROM_DDR, RFOS | FROM_DDR, READS | FROM_DDR };
	int fds[ARRAY_SIZE(made)], idle, rounds = 0;

	SKIP_UNLESS_FLAT();
	idle = start_for_self(offcore_event(OFFCORE_0, RFOS | FROM_MCDRAM), -1);
	for (size_t i = 0; i < ARRAY_SIZE(made); i++)
		fds[i] = start_for_self(offcore_event(OFFCORE_0, made[i]), -1);

	for (size_t i = 0; i < ARRAY_SIZE(made); i++) {
		while (event_value(fds[i]) < STREAM_LINES || !time_waited(fds[i])) {
			ASSERT_GT(MOST_ROUNDS, rounds++);
			scattered_read(self->ddr, STREAM_BYTES);
			scattered_write(self->ddr, STREAM_BYTES);
		}
	}
	EXPECT_NO_STREAM(event_value(idle));
}

TEST_F(offcore, values_that_need_the_same_msr_are_no_group)
{
	const uint64_t needs_msr[] = { OUTSTANDING, PARTIAL_WRITES | ANY_RESPONSE };

	for (size_t i = 0; i < ARRAY_SIZE(needs_msr); i++) {
		int leader = start_for_self(offcore_event(OFFCORE_0, READS | needs_msr[i]), -1);

		ASSERT_LE(0, leader);
		EXPECT_EQ(-EINVAL,
			  start_for_self(offcore_event(OFFCORE_1, RFOS | needs_msr[i]), leader));
		close(leader);
	}
}

TEST_F(offcore, outstanding_cycles_give_the_latency)
{
	/* The leader asks for the MSR that only the other event needs. */
	struct perf_event_attr attr = offcore_event(OFFCORE_0, READS | ANY_RESPONSE);
	int requests = event_open(&attr, 0, -1, -1);
	int cycles = start_for_self(offcore_event(OFFCORE_0, READS | OUTSTANDING), requests);
	const uint64_t latency[] = { DDR_LATENCY, MCDRAM_LATENCY };
	void *memory[] = { self->ddr, self->mcdram };
	uint64_t average;

	SKIP_UNLESS_FLAT();
	ASSERT_LE(0, cycles);
	for (size_t i = 0; i < ARRAY_SIZE(memory); i++) {
		event_reset(requests);
		event_reset(cycles);
		event_enable(requests);
		scattered_read(memory[i], STREAM_BYTES);
		event_disable(requests);

		ASSERT_EQ(0, time_waited(requests));
		ASSERT_NE(0, event_value(requests));
		average = event_value(cycles) / event_value(requests);
		if (on_model())
			EXPECT_BETWEEN(latency[i] - 1, latency[i], average);
		else
			EXPECT_ROUGHLY(latency[i], average);
	}
}

TEST_F(offcore, a_child_inherits_the_value)
{
	struct perf_event_attr attr = offcore_event(OFFCORE_1, READS | FROM_MCDRAM);
	int fd;

	SKIP_UNLESS_FLAT();
	attr.inherit = 1;
	fd = start_for_self(attr, -1);
	if (!fork()) {
		scattered_read(self->mcdram, STREAM_BYTES);
		_exit(0);
	}
	ASSERT_LT(0, wait(NULL));
	EXPECT_STREAM(event_value(fd));
}

TEST_F(offcore, only_reserved_bits_are_refused)
{
	for (int bit = 0; bit < 64; bit++) {
		uint64_t value = READS | ANY_RESPONSE | 1ULL << bit;
		int expected = ACCEPTED_BITS >> bit & 1 ? 0 : -EINVAL;

		EXPECT_EQ(expected, try_open(offcore_event(OFFCORE_0, value)))
			TH_LOG("for bit %d", bit);
		EXPECT_EQ(expected, try_open(offcore_event(OFFCORE_1, value)))
			TH_LOG("for bit %d", bit);
	}
}

TEST_F(offcore, what_could_only_count_zero_is_refused)
{
	EXPECT_EQ(-EINVAL, try_open(offcore_event(OFFCORE_0, 0)));
	EXPECT_EQ(-EINVAL, try_open(offcore_event(OFFCORE_0, ANY_REQUEST)));
	EXPECT_EQ(-EINVAL, try_open(offcore_event(OFFCORE_0, ANY_RESPONSE)));
	EXPECT_EQ(-EINVAL, try_open(offcore_event(OFFCORE_0, PARTIAL_WRITES | OUTSTANDING)));
	EXPECT_EQ(-EINVAL, try_open(offcore_event(0x00b7, ANY_REQUEST | ANY_RESPONSE)));
	EXPECT_EQ(-EINVAL, try_open(offcore_event(0x03b7, ANY_REQUEST | ANY_RESPONSE)));
}

/* perf's own list has the second. */
TEST_F(offcore, what_can_match_nothing_opens_and_is_named)
{
	static const struct {
		uint64_t value;
		const char *message;
		int lines;
	} cases[] = {
		{ 0x608000, "offcore_rsp=0x608000 can match nothing: it lacks a snoop bit", 1 },
		{ 0x20020, "offcore_rsp=0x20020 can match nothing: it lacks a snoop bit", 1 },
		{ 0x180008000, "offcore_rsp=0x180008000 can match nothing: it lacks a supplier", 1 },
		{ 0x180608000, "offcore_rsp=0x180608000", 0 },
		{ 0x2008000, "offcore_rsp=0x2008000", 0 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		int said = kernel_logged(cases[i].message);

		EXPECT_EQ(0, try_open(offcore_event(OFFCORE_0, cases[i].value)));
		EXPECT_EQ(0, try_open(offcore_event(OFFCORE_1, cases[i].value)));
		EXPECT_EQ(said + cases[i].lines, kernel_logged(cases[i].message));
	}
}

TEST_HARNESS_MAIN
