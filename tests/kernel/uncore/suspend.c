// SPDX-License-Identifier: GPL-2.0
/* Suspend to RAM clears every register. The boot CPU's counts, core and uncore, go on. */
#include "harness.h"
#include "lib/box.h"

#define ALARM		"/sys/class/rtc/rtc0/wakealarm"
#define TURNS		1000000
#define STREAM_BYTES	(4 * MIB)
#define STREAM_LINES	(STREAM_BYTES / LINE_BYTES)

/* Far more than a suspend adds to any of these counts, and far less than a jump. */
#define JUMP		(1ULL << 30)

static int suspend(void)
{
	return file_write("0", ALARM) ?: file_write("+3", ALARM) ?:
	       file_write("mem", "/sys/power/state");
}

static int count_on_cpu_0(uint32_t type, uint64_t config)
{
	return start_on_cpu(user_event(type, config), 0, -1);
}

TEST(counts_neither_jump_nor_stop)
{
	enum { FIXED, GENERAL, OFFCORE, CHA, IMC, EVENTS };
	const uint64_t least[EVENTS] = {
		[FIXED] = TURNS * LOOP_INSTRUCTIONS,
		[GENERAL] = TURNS,
		[OFFCORE] = STREAM_LINES * 3 / 4,
		[CHA] = STREAM_LINES * 3 / 4 / cha.nr_boxes,
		[IMC] = STREAM_LINES * 3 / 4 / imc.nr_boxes,
	};
	struct box a_cha = last_box_of(&cha), a_channel = last_box_of(&imc);
	char *memory = memory_in(DDR, STREAM_BYTES);
	int fds[EVENTS];

	/* A real node may not come back, and no test should find that out. */
	SKIP_UNLESS_MODEL();
	ASSERT_EQ(0, pin_to_cpu(0));
	fds[FIXED] = count_on_cpu_0(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	fds[GENERAL] = count_on_cpu_0(PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS);
	fds[OFFCORE] = count_on_cpu_0(PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_LL);
	fds[CHA] = box_start(&a_cha, "event=0x35,umask=0x31");
	fds[IMC] = box_start(&a_channel, "event=3,umask=1");

	for (int round = 0; round < 2; round++) {
		uint64_t before[EVENTS];

		known_loop(TURNS);
		stream_read(memory, STREAM_BYTES);
		ASSERT_EQ(0, suspend());

		for (int i = 0; i < EVENTS; i++) {
			before[i] = event_value(fds[i]);
			EXPECT_BETWEEN((2 * round + 1) * least[i], JUMP, before[i]);
		}
		known_loop(TURNS);
		stream_read(memory, STREAM_BYTES);
		for (int i = 0; i < EVENTS; i++)
			EXPECT_BETWEEN(least[i], 2 * least[i], event_value(fds[i]) - before[i]);
	}
}

TEST_HARNESS_MAIN
