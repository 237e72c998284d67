// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <math.h>
#include <sys/mman.h>

#include "common/cli.h"
#include "common/machine.h"
#include "sampler.h"

#define LOADS_THAT_MISS	"r0404:u"
/* What this tile's L2 cannot answer: of any kind, and for ownership or streaming stores. */
#define ALL_REQUESTS	"cpu/event=0xb7,umask=0x01,offcore_rsp=0x1981f88000/u"
#define STORES		"cpu/event=0xb7,umask=0x02,offcore_rsp=0x1981f84822/u"

/* A quarter of what Linux lets a user lock for each CPU. */
#define RING_BYTES	(32 * PHI_PAGE_BYTES)
#define RING_WORDS	(RING_BYTES / sizeof(uint64_t))

/* Where in a record, by words. The time only keeps PEBS from holding samples back. */
enum { SAMPLE_PID = 1, SAMPLE_ADDRESS = 3, LOST_COUNT = 2 };

static struct phi_attr attr_of(const char *text, struct phi_event *event)
{
	struct phi_attr attr;

	if (phi_event_parse(PHI_KNL, text, event))
		die("%s", phipmu_error());
	phi_attr_init(&attr, event);
	attr.flags |= PHI_ATTR_INHERIT | PHI_ATTR_ENABLE_ON_EXEC;
	return attr;
}

static __noreturn void refuse(struct phi_attr attr, pid_t pid, int cpu, int error)
{
	attr.flags &= ~PHI_ATTR_PRECISE(3);
	if (phi_perf_open(&attr, pid, cpu, -1) >= 0)
		die("this kernel has no precise samples (PEBS) for the chip, so a miss has no address; patch it, or see 'phipmu doctor'");
	phi_perf_refused(error, LOADS_THAT_MISS);
	die("%s", phipmu_error());
}

/* A kernel that would count 0 gives no count. */
static int open_count(const char *text, pid_t pid)
{
	struct phi_event event;
	struct phi_attr attr = attr_of(text, &event);

	return phi_find_fault(&event, &text, 1) == PHI_FAULT_FATAL ? -1 : phi_perf_open(&attr, pid, -1, -1);
}

void sampler_open(struct sampler *sampler, pid_t pid, uint64_t period)
{
	int cpus[PHI_MAX_CPUS], count = machine_online_cpus(cpus);
	struct phi_event event;
	struct phi_attr attr = attr_of(LOADS_THAT_MISS, &event);

	attr.flags |= PHI_ATTR_PINNED | PHI_ATTR_PRECISE(2);
	attr.sample_period = period;
	attr.sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR;
	for (int i = 0; i < count; i++) {
		struct ring *ring = APPEND(sampler->rings, sampler->size);

		ring->fd = phi_perf_open(&attr, pid, cpus[i], -1);
		if (ring->fd < 0)
			refuse(attr, pid, cpus[i], ring->fd);
		ring->memory = mmap(NULL, PHI_PAGE_BYTES + RING_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
				    ring->fd, 0);
		if (ring->memory == MAP_FAILED)
			die("cannot lock memory for the samples: %m; end other profiles, or raise kernel.perf_event_mlock_kb");
	}
	sampler->all_requests = open_count(ALL_REQUESTS, pid);
	sampler->stores = open_count(STORES, pid);
}

static void drain_ring(struct sampler *sampler, struct perf_event_mmap_page *page,
		       void (*visit)(pid_t, uint64_t))
{
	const uint64_t *words = (const void *)page + PHI_PAGE_BYTES;
	uint64_t head = __atomic_load_n(&page->data_head, __ATOMIC_ACQUIRE), tail = page->data_tail;

	while (tail < head) {
		size_t at = tail / sizeof(*words);
		const struct perf_event_header *header = (const void *)&words[at % RING_WORDS];

		if (header->type == PERF_RECORD_SAMPLE)
			visit((uint32_t)words[(at + SAMPLE_PID) % RING_WORDS],
			      words[(at + SAMPLE_ADDRESS) % RING_WORDS]);
		else if (header->type == PERF_RECORD_LOST)
			sampler->lost += words[(at + LOST_COUNT) % RING_WORDS];
		tail += header->size;
		__atomic_store_n(&page->data_tail, tail, __ATOMIC_RELEASE);
	}
}

void sampler_drain(struct sampler *sampler, void (*visit)(pid_t pid, uint64_t address))
{
	for (size_t i = 0; i < sampler->size; i++)
		drain_ring(sampler, sampler->rings[i].memory, visit);
}

/* The two take turns on the counter that PEBS leaves. */
static double scaled_count(int fd)
{
	struct phi_count count;

	if (fd < 0 || phi_perf_read(fd, &count) || !count.time_running)
		return NAN;
	return (double)count.value * count.time_enabled / count.time_running;
}

struct requests sampler_totals(const struct sampler *sampler)
{
	struct requests requests = {
		.all = scaled_count(sampler->all_requests), .stores = scaled_count(sampler->stores),
	};
	struct phi_count count;

	for (size_t i = 0; i < sampler->size; i++) {
		if (phi_perf_read(sampler->rings[i].fd, &count))
			die("the samples are incomplete: %s", phipmu_error());
		requests.loads += count.value;
	}
	return requests;
}
