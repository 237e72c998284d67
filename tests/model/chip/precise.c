// SPDX-License-Identifier: GPL-2.0
/* PEBS and the LBR under the kernel's own driver. */
#include "lib/fixture.h"
#include "lib/samples.h"

/* The address of a label in the assembly code below. */
#define LABEL(name) ({							\
	uintptr_t address;						\
									\
	asm("lea " #name "(%%rip), %0" : "=r" (address));		\
	address;							\
})

struct precise_sample {
	struct perf_event_header header;
	uint64_t ip, address;
};

/* The model's caches stand still while nothing counts, and may hold the pages' former lines. */
static void flush_while_counting(char *memory)
{
	int fd = start_for_self(user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS), -1);

	flushed_stream(memory, STREAM_BYTES, false);
	close(fd);
}

TEST_F(model, pebs_names_the_instruction_and_its_data)
{
	char *memory = resident(DDR, STREAM_BYTES), *next = memory;
	struct perf_event_mmap_page *page;
	struct precise_sample *samples;
	struct perf_event_attr attr;
	uint64_t lines = STREAM_LINES;
	int fd;

	flush_while_counting(memory);
	attr = user_event(PERF_TYPE_RAW, 0x0404);
	attr.sample_period = PERIOD;
	attr.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_ADDR;
	attr.precise_ip = 2;
	fd = event_open(&attr, 0, -1, -1);
	page = map_samples(fd);
	ASSERT_NE(MAP_FAILED, page);
	event_enable(fd);
	asm volatile("1: nop; sampled_load: cmpb $0, (%1); add $64, %1; dec %0; jnz 1b"
		     : "+r" (lines), "+r" (next) : : "cc", "memory");
	event_disable(fd);

	samples = (void *)page + PAGE_BYTES;
	ASSERT_EQ(STREAM_LINES / PERIOD, page->data_head / sizeof(*samples));
	for (unsigned int i = 0; i < STREAM_LINES / PERIOD; i++) {
		EXPECT_NE(0, samples[i].header.misc & PERF_RECORD_MISC_EXACT_IP);
		EXPECT_EQ(LABEL(sampled_load), samples[i].ip);
		EXPECT_NEAR((i + 1) * PERIOD, (samples[i].address - (uintptr_t)memory) / LINE_BYTES,
			    50);
	}
}

struct branch_sample {
	struct perf_event_header header;
	uint64_t count;
	struct perf_branch_entry entries[];
};

static __attribute__((__noipa__)) void branchy_loop(uint64_t turns)
{
	asm volatile("loop_start: call 2f; test %0, %0; forward_branch: jnz forward_target; ud2\n"
		     "2: ret\n"
		     "forward_target: dec %0; backward_branch: jnz loop_start"
		     : "+r" (turns) : : "cc", "memory");
}

TEST_F(model, lbr_filters_and_flags_its_8_entries)
{
	struct perf_event_mmap_page *page;
	struct branch_sample *sample;
	struct perf_event_attr attr;
	int fd, missed = 0;

	attr = user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	attr.sample_period = PERIOD;
	attr.sample_type = PERF_SAMPLE_BRANCH_STACK;
	attr.branch_sample_type = PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_COND;
	fd = event_open(&attr, 0, -1, -1);
	page = map_samples(fd);
	ASSERT_NE(MAP_FAILED, page);
	event_enable(fd);
	branchy_loop(PERIOD);
	event_disable(fd);

	sample = (void *)page + PAGE_BYTES;
	ASSERT_EQ(PERF_RECORD_SAMPLE, sample->header.type);
	ASSERT_EQ(8, sample->count);
	for (int i = 0; i < 8; i++) {
		struct perf_branch_entry *entry = &sample->entries[i];

		EXPECT_EQ(entry->mispred ? LABEL(forward_branch) : LABEL(backward_branch),
			  entry->from);
		EXPECT_EQ(entry->mispred ? LABEL(forward_target) : LABEL(loop_start), entry->to);
		missed += entry->mispred;
	}
	EXPECT_EQ(4, missed);
}

TEST_HARNESS_MAIN
