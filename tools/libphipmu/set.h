/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What sets and regions share. */
#ifndef PHIPMU_SET_H
#define PHIPMU_SET_H

#include "event-list.h"

#define READ_ONCE(field)	__atomic_load_n(&(field), __ATOMIC_RELAXED)
#define barrier()		__atomic_signal_fence(__ATOMIC_SEQ_CST)
#define likely(condition)	__builtin_expect(!!(condition), 1)
#define unlikely(condition)	__builtin_expect(!!(condition), 0)

/*
 * What a full reading of an event's page has found. It holds for as long as the page's
 * lock stays the same, which the kernel changes whenever the thread has been off its CPU.
 */
struct phi_shortcut {
	const struct phi_page *page;	/* until RDPMC has worked, one that is on no counter */
	uint64_t sign;			/* the counter's top bit */
	uint64_t base;			/* the count, less the counter with that bit flipped */
	uint32_t lock;
};

#ifdef __x86_64__
#define HAVE_RDPMC true

static inline uint64_t rdpmc(uint32_t index)
{
	uint64_t low, high;

	__asm__ volatile("rdpmc" : "=a" (low), "=d" (high) : "c" (index) : "memory");
	return high << 32 | low;
}
#else
#define HAVE_RDPMC false
#define rdpmc(index) 0ULL
#endif

/* For the set's own thread. If it fails, phi_set_read_one() has to do it. */
static inline bool phi_take_shortcut(const struct phi_shortcut *shortcut, uint64_t *value)
{
	const struct phi_page *page = shortcut->page;
	uint32_t lock = shortcut->lock;
	int32_t index = READ_ONCE(page->index) - 1;

	if (unlikely(index < 0))
		return false;
	*value = (rdpmc(index) ^ shortcut->sign) + shortcut->base;
	barrier();
	return likely(page->lock == lock);
}

/* The set borrows the list's names. */
int phi_set_open(const struct phi_event_list *list, struct phipmu **out);

/* One for each event. */
const struct phi_shortcut *phi_set_shortcuts(const struct phipmu *set);
int phi_set_read_one(struct phipmu *set, size_t index, struct phipmu_count *count);

/* Records that the argument called @name is NULL. Returns -EINVAL. */
int phi_null_argument(const char *name);

#endif
