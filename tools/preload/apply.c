// SPDX-License-Identifier: GPL-2.0
/* Gives the pages of a plan's sites a policy that prefers MCDRAM. */
#include <errno.h>
#include <fcntl.h>
#include <numaif.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload.h"

/* Each can split a mapping in three, and Linux allows a process 65530. */
#define MAX_BLOCKS	16384
#define PAGE_MASK	(~(uint64_t)(PHI_PAGE_BYTES - 1))

static struct phi_table *table;
static struct phi_blocks blocks;

/* Up to @wanted, in whole pages. */
static uint64_t take(struct phi_quota *quota, uint64_t wanted)
{
	uint64_t used = __atomic_load_n(&quota->used, __ATOMIC_RELAXED), granted;

	do
		granted = (wanted < quota->limit - used ? wanted : quota->limit - used) & PAGE_MASK;
	while (!__atomic_compare_exchange_n(&quota->used, &used, used + granted, true,
					    __ATOMIC_RELAXED, __ATOMIC_RELAXED));
	return granted;
}

static void give_back(struct phi_quota *quota, uint64_t bytes)
{
	__atomic_fetch_sub(&quota->used, bytes, __ATOMIC_RELAXED);
}

/*
 * The first thread usually allocates for all, so it spreads a block over the MCDRAM
 * of every cluster that the process may use. Another takes that of its own.
 */
static unsigned long nearest_nodes(void)
{
	int own = sched_getcpu();
	unsigned long nodes = 0;

	for (int cpu = syscall(SYS_gettid) == getpid() ? CPU_SETSIZE : 0; cpu--;) {
		if (CPU_ISSET(cpu, &first_affinity))
			nodes |= 1UL << table->node_of_cpu[cpu];
	}
	return nodes ?: 1UL << table->node_of_cpu[own >= 0 && own < PHI_MAX_CPUS ? own : 0];
}

/* Both policies fall back on DDR. EIO only says that a page in use could not move. */
static bool prefer_mcdram(uint64_t start, uint64_t size)
{
	unsigned long nodes = nearest_nodes();

	if (!mbind((void *)start, size, nodes & (nodes - 1) ? MPOL_INTERLEAVE : MPOL_PREFERRED, &nodes,
		   PHI_MAX_NODES + 1, MPOL_MF_MOVE) || errno == EIO)
		return true;
	table->error = errno;
	return false;
}

static void place(struct phi_order *order, uint64_t start, uint64_t end, bool is_new)
{
	uint64_t allowed, granted, used;

	order->was_reached = true;
	if (blocks.size >= MAX_BLOCKS) {
		table->had_too_many_blocks = true;
		return;
	}
	start = (start + PHI_PAGE_BYTES - 1) & PAGE_MASK;
	allowed = take(&order->quota, end > start ? end - start : 0);
	granted = take(&table->budget, allowed);
	if (granted < allowed)
		table->ran_out_of_budget = true;
	/* The heap has pages in DDR already, and to drop them costs less than to move them. */
	if (is_new)
		madvise((void *)start, granted, MADV_DONTNEED);
	if (granted && !(prefer_mcdram(start, granted) &&
			 phi_blocks_add(&blocks, &(struct phi_block) { start, start + granted, order, false }))) {
		give_back(&table->budget, granted);
		granted = 0;
	}
	give_back(&order->quota, allowed - granted);
	used = __atomic_load_n(&table->budget.used, __ATOMIC_RELAXED);
	if (used > table->budget.peak)
		table->budget.peak = used;
}

static void unmapped(const struct phi_block *piece)
{
	give_back(&((struct phi_order *)piece->owner)->quota, piece->end - piece->start);
	give_back(&table->budget, piece->end - piece->start);
}

static void resized(const struct phi_block *piece)
{
	mbind((void *)piece->start, piece->end - piece->start, MPOL_DEFAULT, NULL, 0, 0);
	unmapped(piece);
}

/* Or the allocator would hand these pages of MCDRAM to some other site. */
static void freed(const struct phi_block *piece)
{
	madvise((void *)piece->start, piece->end - piece->start, MADV_DONTNEED);
	resized(piece);
}

static void released(uint64_t start, uint64_t end, enum ending ending)
{
	phi_blocks_cut(&blocks, start, end,
		       ending == ENDING_FREED ? freed : ending == ENDING_RESIZED ? resized : unmapped);
}

static void allocated(uint64_t start, uint64_t end, const struct phi_stack *stack, bool is_new)
{
	struct phi_order wanted = { .key = phi_site_key(stack) };
	struct phi_order *order = bsearch(&wanted, table->orders, table->size, sizeof(wanted),
					  phi_compare_orders);

	released(start, end, ENDING_UNMAPPED);
	if (order && !order->array_size)
		place(order, start, end, is_new);
}

static int place_static_arrays(struct dl_phdr_info *module, size_t size __attribute__((__unused__)),
			       void *context)
{
	static unsigned long long modules_seen;
	bool *is_first = context;
	uint64_t spot;

	if (*is_first && module->dlpi_adds == modules_seen)
		return true;
	*is_first = false;
	modules_seen = module->dlpi_adds;
	spot = module_spot(module);
	lock_mode();
	for (struct phi_order *order = table->orders; order < table->orders + table->size; order++) {
		uint64_t start = module->dlpi_addr + (order->key & PHI_SPOT_OFFSET), room;
		const Elf64_Phdr *segment = order->array_size && (order->key & PHI_SPOT_MODULE) == spot ?
					    segment_with(module, start) : NULL;

		if (!segment || phi_block_at(&blocks, (start + PHI_PAGE_BYTES - 1) & PAGE_MASK))
			continue;
		room = module->dlpi_addr + segment->p_vaddr + segment->p_memsz - start;
		place(order, start, start + (order->array_size < room ? order->array_size : room), false);
	}
	unlock_mode();
	return false;
}

static void look_at_modules(void)
{
	dl_iterate_phdr(place_static_arrays, &(bool) { true });
}

static bool start(const char *path)
{
	int fd = open(path, O_RDWR | O_CLOEXEC);
	struct stat status;

	if (fd < 0)
		return false;
	table = fstat(fd, &status) ? MAP_FAILED :
		mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	close(fd);
	if (table != MAP_FAILED)
		table->was_loaded = true;
	return table != MAP_FAILED;
}

/* What a child inherits stays on its parent's account. */
static void forked(void)
{
	blocks = (struct phi_blocks) { NULL, 0 };
}

static void ended(void)
{
	released(0, UINT64_MAX, ENDING_UNMAPPED);
}

const struct mode apply_mode = { start, look_at_modules, allocated, released, forked, ended };
