// SPDX-License-Identifier: GPL-2.0
/* Each name and code reaches an event select unchanged, and on a counter that counts it. */
#include "lib/fixture.h"

#define UNSUPPORTED	-1
#define UNIT(code)	((code) >> 8)
#define UNIT_L2		0x10

#define CACHE_EVENT(cache, operation, result) ((cache) | (operation) << 8 | (result) << 16)

static const struct {
	uint16_t code;
	const char *name;
} natives[] = {
	{ 0x0000, "data_read" },
	{ 0x0001, "data_write" },
	{ 0x0002, "data_page_walk" },
	{ 0x0003, "data_read_miss" },
	{ 0x0004, "data_write_miss" },
	{ 0x0006, "data_cache_lines_written_back" },
	{ 0x0009, "memory_accesses_in_both_pipes" },
	{ 0x000a, "bank_conflicts" },
	{ 0x000c, "code_read" },
	{ 0x000d, "code_page_walk" },
	{ 0x000e, "code_cache_miss" },
	{ 0x0011, "l1_data_pf1" },
	{ 0x0012, "branches" },
	{ 0x0015, "pipeline_flushes" },
	{ 0x0016, "instructions_executed" },
	{ 0x0017, "instructions_executed_v_pipe" },
	{ 0x001c, "l1_data_pf1_miss" },
	{ 0x001e, "l1_data_pf1_drop" },
	{ 0x001f, "pipeline_agi_stalls" },
	{ 0x0020, "l1_data_hit_inflight_pf1" },
	{ 0x0021, "pipeline_sg_agi_stalls" },
	{ 0x0028, "data_read_or_write" },
	{ 0x0029, "data_read_miss_or_write_miss" },
	{ 0x002a, "cpu_clk_unhalted" },
	{ 0x002b, "branches_mispredicted" },
	{ 0x002c, "microcode_cycles" },
	{ 0x002d, "fe_stalled" },
	{ 0x002e, "exec_stage_cycles" },
	{ 0x0037, "l1_data_pf2" },
	{ 0x0038, "l2_data_pf1_miss" },
	{ 0x003a, "long_data_page_walk" },
	{ 0x003b, "long_code_page_walk" },
	{ 0x10c3, "hwp_l2hit" },
	{ 0x10c4, "hwp_l2miss" },
	{ 0x10c8, "l2_read_hit_e" },
	{ 0x10c9, "l2_read_hit_m" },
	{ 0x10ca, "l2_read_hit_s" },
	{ 0x10cb, "l2_read_miss" },
	{ 0x10cc, "l2_write_hit" },
	{ 0x10ce, "l2_strongly_ordered_streaming_vstores_miss" },
	{ 0x10cf, "l2_weakly_ordered_streaming_vstore_miss" },
	{ 0x10d7, "l2_victim_req_with_data" },
	{ 0x10e3, "snp_hitm_bunit" },
	{ 0x10e6, "snp_hit_l2" },
	{ 0x10e7, "snp_hitm_l2" },
	{ 0x10f0, "l2_code_read_miss_cache_fill" },
	{ 0x10f1, "l2_data_read_miss_cache_fill" },
	{ 0x10f2, "l2_data_write_miss_cache_fill" },
	{ 0x10f5, "l2_code_read_miss_mem_fill" },
	{ 0x10f6, "l2_data_read_miss_mem_fill" },
	{ 0x10f7, "l2_data_write_miss_mem_fill" },
	{ 0x10fc, "l2_data_pf2" },
	{ 0x10fd, "l2_data_pf2_drop" },
	{ 0x10fe, "l2_data_pf2_miss" },
	{ 0x10ff, "l2_data_hit_inflight_pf2" },
	{ 0x2000, "vpu_data_read" },
	{ 0x2001, "vpu_data_write" },
	{ 0x2003, "vpu_data_read_miss" },
	{ 0x2004, "vpu_data_write_miss" },
	{ 0x2005, "vpu_stall_reg" },
	{ 0x2016, "vpu_instructions_executed" },
	{ 0x2017, "vpu_instructions_executed_v_pipe" },
	{ 0x2018, "vpu_elements_active" },
};

static const int generic_codes[] = {
	[PERF_COUNT_HW_CPU_CYCLES] = 0x002a,
	[PERF_COUNT_HW_INSTRUCTIONS] = 0x0016,
	[PERF_COUNT_HW_CACHE_REFERENCES] = 0x0028,
	[PERF_COUNT_HW_CACHE_MISSES] = 0x0029,
	[PERF_COUNT_HW_BRANCH_INSTRUCTIONS] = 0x0012,
	[PERF_COUNT_HW_BRANCH_MISSES] = 0x002b,
	[PERF_COUNT_HW_BUS_CYCLES] = UNSUPPORTED,
};

#define NEITHER { UNSUPPORTED, UNSUPPORTED }

/* Reads, writes and prefetches; for each, accesses and misses. */
static const int cache_codes[][3][2] = {
	[PERF_COUNT_HW_CACHE_L1D] = { { 0x00, 0x03 }, { 0x01, 0x04 }, { 0x11, 0x1c } },
	[PERF_COUNT_HW_CACHE_L1I] = { { 0x0c, 0x0e }, NEITHER, NEITHER },
	[PERF_COUNT_HW_CACHE_LL] = { { UNSUPPORTED, 0x10cb }, { 0x10cc, UNSUPPORTED },
				     { 0x10fc, 0x10fe } },
	[PERF_COUNT_HW_CACHE_DTLB] = { { 0x00, 0x02 }, { 0x01, 0x02 }, NEITHER },
	[PERF_COUNT_HW_CACHE_ITLB] = { { 0x0c, 0x0d }, NEITHER, NEITHER },
	[PERF_COUNT_HW_CACHE_BPU] = { { 0x12, 0x2b }, NEITHER, NEITHER },
};

/* The code that an event alone on CPU 0 is given, or an error. */
static int programmed_code(uint32_t type, uint64_t config)
{
	struct perf_event_attr attr;
	uint64_t select;
	int fd;

	event_init(&attr, type, config);
	attr.disabled = 0;
	fd = event_open(&attr, -1, 0, -1);
	if (fd < 0)
		return fd;
	select = msr_value(0, MSR_SELECT(0));
	close(fd);
	return select & SELECT_ENABLE ? (int)(select & SELECT_CODE) : -ENODATA;
}

static int code_or_error(int code)
{
	return code == UNSUPPORTED ? -ENOENT : code;
}

TEST_F(knc, generic_events_have_their_codes)
{
	for (size_t id = 0; id < ARRAY_SIZE(generic_codes); id++) {
		EXPECT_EQ(code_or_error(generic_codes[id]), programmed_code(PERF_TYPE_HARDWARE, id))
			TH_LOG("generic event %zu", id);
	}
}

TEST_F(knc, cache_events_have_their_codes)
{
	for (size_t cache = 0; cache < ARRAY_SIZE(cache_codes); cache++)
		for (int operation = 0; operation < 3; operation++)
			for (int result = 0; result < 2; result++) {
				int config = CACHE_EVENT(cache, operation, result);

				EXPECT_EQ(code_or_error(cache_codes[cache][operation][result]),
					  programmed_code(PERF_TYPE_HW_CACHE, config))
					TH_LOG("cache event %#x", config);
			}
}

TEST_F(knc, the_event_whose_code_is_zero_counts_loads_that_hit)
{
	void *memory = memory_in(ANY_MEMORY, PAGE_BYTES);
	struct perf_event_attr attr;
	int raw, generic;

	ASSERT_NE(NULL, memory);
	attr = user_event(PERF_TYPE_HW_CACHE,
			  CACHE_EVENT(PERF_COUNT_HW_CACHE_L1D, PERF_COUNT_HW_CACHE_OP_READ,
				      PERF_COUNT_HW_CACHE_RESULT_ACCESS));
	generic = event_open(&attr, 0, -1, -1);
	raw = user_event_open(0, generic);

	ASSERT_EQ(0, event_enable(generic));
	for (size_t page = 0; page < MIB / PAGE_BYTES; page++)
		stream_read(memory, PAGE_BYTES);
	ASSERT_EQ(0, event_disable(generic));
	/* The loads of the calls come on top, and an interrupt may evict the page. */
	EXPECT_BETWEEN(MIB / LINE_BYTES * 9 / 10, MIB / LINE_BYTES * 11 / 10, event_value(generic));
	EXPECT_EQ(event_value(generic), event_value(raw));
}

/* The event comes second, so it takes counter 1 unless it needs counter 0. */
TEST_F(knc, each_raw_code_gets_a_counter_that_counts_it)
{
	ASSERT_EQ(63, ARRAY_SIZE(natives));
	for (size_t i = 0; i < ARRAY_SIZE(natives); i++) {
		int counter = UNIT(natives[i].code) == UNIT_L2 ? 0 : 1;
		int first = user_event_open_on_cpu(CYCLES, 0);
		int second = user_event_open_on_cpu(natives[i].code, 0);
		uint64_t running = SELECT_USER | SELECT_INTERRUPT | SELECT_ENABLE;

		ASSERT_EQ(0, event_enable(first));
		ASSERT_EQ(0, event_enable(second));
		/* The order of two events that may go anywhere is the kernel's choice. */
		if (counter && msr_value(0, MSR_SELECT(1)) == (running | CYCLES))
			counter = 0;
		ASSERT_EQ(running | natives[i].code, msr_value(0, MSR_SELECT(counter)))
			TH_LOG("%s", natives[i].name);
		ASSERT_EQ(running | CYCLES, msr_value(0, MSR_SELECT(!counter)));
		close(second);
		close(first);
	}
}

TEST_F(knc, each_event_has_an_alias)
{
	struct perf_event_attr attr;

	SKIP_UNLESS_KERNEL_HAS("sysfs-formats");
	for (size_t i = 0; i < ARRAY_SIZE(natives); i++) {
		ASSERT_EQ(0, event_parse(&attr, "cpu", natives[i].name))
			TH_LOG("%s", natives[i].name);
		EXPECT_EQ(natives[i].code, attr.config)
			TH_LOG("%s", natives[i].name);
	}
	ASSERT_EQ(0, event_parse(&attr, "cpu", "branch-misses"));
	EXPECT_EQ(0x002b, attr.config);
	EXPECT_EQ(-ENOENT, event_parse(&attr, "cpu", "ref-cycles"));
}

TEST_F(knc, each_format_field_reaches_the_select)
{
	struct perf_event_attr attr;

	SKIP_UNLESS_KERNEL_HAS("sysfs-formats");
	ASSERT_EQ(0, event_parse(&attr, "cpu", "event=0x18,umask=0x20,edge,any,inv,cmask=0xa5"));
	attr.disabled = 0;
	ASSERT_GE(event_open(&attr, -1, 0, -1), 0);
	EXPECT_EQ(0xa5f72018, msr_value(0, MSR_SELECT(0)));
}

TEST_HARNESS_MAIN
