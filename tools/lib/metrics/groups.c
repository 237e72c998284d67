// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Events are given by their codes, so that no group depends on the version of libpfm4. */
#include "metrics.h"

#define IN_MODE(mode)	(1U << PHI_MEMORY_##mode)
#define CACHING		(IN_MODE(CACHE) | IN_MODE(HYBRID))

static const struct phi_group knl_mem = {
	"mem", PHI_KNL, "DDR and MCDRAM traffic",
	.events = {
		{ "cas_read", .event = "uncore_imc/event=0x03,umask=0x01/" },
		{ "cas_write", .event = "uncore_imc/event=0x03,umask=0x02/" },
		{ "rpq", .event = "uncore_edc_eclk/event=0x01,umask=0x01/" },
		{ "wpq", .event = "uncore_edc_eclk/event=0x02,umask=0x01/" },
		{ "hit_clean", "uncore_edc_uclk/event=0x02,umask=0x01/", .modes = CACHING },
		{ "hit_dirty", "uncore_edc_uclk/event=0x02,umask=0x02/", .modes = CACHING },
		{ "miss_clean", "uncore_edc_uclk/event=0x02,umask=0x04/", .modes = CACHING },
		{ "miss_dirty", "uncore_edc_uclk/event=0x02,umask=0x08/", .modes = CACHING },
	},
	.metrics = {
		{ "ddr_read", "Data read from DDR", QUANTITY_BYTES, .sum = "cas_read" },
		{ "ddr_write", "Data written to DDR", QUANTITY_BYTES, .sum = "cas_write" },
		{ "mcdram_read", "Data read from MCDRAM", QUANTITY_BYTES,
		  .sum = "rpq", .modes = IN_MODE(FLAT) },
		{ "mcdram_write", "Data written to MCDRAM", QUANTITY_BYTES,
		  .sum = "wpq", .modes = IN_MODE(FLAT) },

		/* As a cache, MCDRAM also queues the reads that miss, and the fills after them. */
		{ "mcdram_read", "Data read from MCDRAM", QUANTITY_BYTES,
		  .sum = "rpq - miss_clean - miss_dirty", .modes = IN_MODE(CACHE) },
		/* A streaming store misses without a fill, and DDR has reads without a miss. */
		{ "mcdram_write", "Data written to MCDRAM", QUANTITY_BYTES,
		  .sum = "wpq", .less = "miss_clean + miss_dirty", .less_limit = "cas_read",
		  .modes = IN_MODE(CACHE) },
		{ "mcdram_raw_read", "Reads of MCDRAM, with those that miss", QUANTITY_BYTES,
		  .sum = "rpq", .modes = CACHING },
		{ "mcdram_raw_write", "Writes to MCDRAM, with the cache's fills", QUANTITY_BYTES,
		  .sum = "wpq", .modes = CACHING },
		{ "mcdram_hit_rate", "Share of accesses that hit the MCDRAM cache", QUANTITY_RATIO,
		  .sum = "hit_clean + hit_dirty",
		  .per = "hit_clean + hit_dirty + miss_clean + miss_dirty", .modes = CACHING },
	},
};

/* There are two offcore registers, so the two pairs take turns. */
static const struct phi_group knl_offcore = {
	"offcore", PHI_KNL, "where L2 misses are served, and how long they take",
	.events = {
		{ "mcdram", .event = "cpu/event=0xb7,umask=0x01,offcore_rsp=0x180608000/" },
		{ "ddr", "cpu/event=0xb7,umask=0x02,offcore_rsp=0x181808000/",
		  .with_previous = true },
		{ "in_flight", .event = "cpu/event=0xb7,umask=0x01,offcore_rsp=0x4000000001/" },
		{ "loads", "cpu/event=0xb7,umask=0x02,offcore_rsp=0x10001/",
		  .with_previous = true },
	},
	.metrics = {
		{ "mcdram_requests", "Requests served by MCDRAM", QUANTITY_EVENTS,
		  .sum = "mcdram" },
		{ "ddr_requests", "Requests served by DDR", QUANTITY_EVENTS, .sum = "ddr" },
		{ "mcdram_share", "MCDRAM's share of the requests to memory", QUANTITY_RATIO,
		  .sum = "mcdram", .per = "mcdram + ddr" },
		{ "ddr_share", "DDR's share of the requests to memory", QUANTITY_RATIO,
		  .sum = "ddr", .per = "mcdram + ddr" },
		{ "read_latency", "Mean latency of a demand read beyond L1", QUANTITY_CYCLES,
		  .sum = "in_flight", .per = "loads" },
	},
};

static const struct phi_group knl_cha = {
	"cha", PHI_KNL, "the load on each caching and home agent",
	.events = {
		{ "inserts", .event = "uncore_cha/event=0x13,umask=0x01/" },
		{ "occupancy", .event = "uncore_cha/event=0x11,umask=0x01/" },
		{ "ticks", .event = "uncore_cha/event=0x00/" },
	},
	.metrics = {
		{ "cha_requests", "Requests from the cores", QUANTITY_EVENTS, .sum = "inserts" },
		{ "cha_share", "Share of all CHAs' requests", QUANTITY_RATIO,
		  .sum = "inserts", .per = "inserts", .per_total = true },
		{ "cha_queue_depth", "Mean number of requests in the ingress queue",
		  QUANTITY_RATIO, .sum = "occupancy", .per = "ticks" },
		{ "cha_queue_wait", "Mean time of a request in the ingress queue",
		  QUANTITY_CYCLES, .sum = "occupancy", .per = "inserts" },
	},
};

/* All five need counter 0, so each is counted for a fifth of the time. */
static const struct phi_group knc_mem = {
	"mem", PHI_KNC, "memory traffic, as the L2 caches see it",
	.events = {
		{ "L2_DATA_READ_MISS_MEM_FILL", .event = "r10f6" },
		{ "L2_DATA_WRITE_MISS_MEM_FILL", .event = "r10f7" },
		{ "HWP_L2MISS", .event = "r10c4" },
		{ "L2_VICTIM_REQ_WITH_DATA", .event = "r10d7" },
		{ "SNP_HITM_L2", .event = "r10e7" },
	},
	.metrics = {
		{ "memory_read", "Data read from memory", QUANTITY_BYTES,
		  .sum = "L2_DATA_READ_MISS_MEM_FILL + L2_DATA_WRITE_MISS_MEM_FILL + HWP_L2MISS" },
		{ "memory_write", "Data written to memory", QUANTITY_BYTES,
		  .sum = "L2_VICTIM_REQ_WITH_DATA + SNP_HITM_L2" },
	},
};

static const struct phi_group knc_cpi = {
	"cpi", PHI_KNC, "cycles per instruction",
	.events = {
		{ "INSTRUCTIONS_EXECUTED", .event = "r0016" },
		{ "CPU_CLK_UNHALTED", .event = "r002a" },
	},
	.metrics = {
		{ "instructions", "Instructions", QUANTITY_EVENTS, .sum = "INSTRUCTIONS_EXECUTED" },
		{ "cycles", "Cycles, summed over the threads", QUANTITY_EVENTS,
		  .sum = "CPU_CLK_UNHALTED" },
		{ "cpi", "Cycles per instruction of a thread", QUANTITY_RATIO,
		  .sum = "CPU_CLK_UNHALTED", .per = "INSTRUCTIONS_EXECUTED" },
		{ "ipc", "Instructions of a thread per cycle", QUANTITY_RATIO,
		  .sum = "INSTRUCTIONS_EXECUTED", .per = "CPU_CLK_UNHALTED" },
	},
};

static const struct phi_group knc_vector = {
	"vector", PHI_KNC, "how full the vector instructions are",
	.events = {
		{ "VPU_INSTRUCTIONS_EXECUTED", .event = "r2016" },
		{ "VPU_ELEMENTS_ACTIVE", .event = "r2018" },
	},
	.metrics = {
		{ "vector_instructions", "Vector instructions", QUANTITY_EVENTS,
		  .sum = "VPU_INSTRUCTIONS_EXECUTED" },
		{ "vector_elements", "Active vector elements", QUANTITY_EVENTS,
		  .sum = "VPU_ELEMENTS_ACTIVE" },
		{ "vector_intensity", "Elements per instruction: at best 8 doubles or 16 floats",
		  QUANTITY_RATIO, .sum = "VPU_ELEMENTS_ACTIVE",
		  .per = "VPU_INSTRUCTIONS_EXECUTED" },
	},
};

/* DATA_READ counts only the reads that hit. */
static const struct phi_group knc_cache = {
	"cache", PHI_KNC, "misses in the L1 data cache",
	.events = {
		{ "DATA_READ", .event = "r0000" },
		{ "DATA_READ_MISS", "r0003", .with_previous = true },
		{ "DATA_WRITE", .event = "r0001" },
		{ "DATA_WRITE_MISS", "r0004", .with_previous = true },
	},
	.metrics = {
		{ "l1_reads", "Data reads", QUANTITY_EVENTS, .sum = "DATA_READ + DATA_READ_MISS" },
		{ "l1_writes", "Data writes", QUANTITY_EVENTS, .sum = "DATA_WRITE" },
		{ "l1_read_miss_rate", "Share of reads that miss L1", QUANTITY_RATIO,
		  .sum = "DATA_READ_MISS", .per = "DATA_READ + DATA_READ_MISS" },
		{ "l1_write_miss_rate", "Share of writes that miss L1", QUANTITY_RATIO,
		  .sum = "DATA_WRITE_MISS", .per = "DATA_WRITE" },
	},
};

const struct phi_group *const phi_groups[] = {
	&knl_mem, &knl_offcore, &knl_cha, &knc_mem, &knc_cpi, &knc_vector, &knc_cache, NULL
};
