// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A set of events for one thread.
 *
 * Only events in braces are opened as a group: a group that needs a counter
 * which the NMI watchdog holds would open, and then never count.
 */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "set.h"

struct counter {
	bool follows;		/* it starts and stops with the leader of its group */
	int fd;
	struct phi_page *mapping;
	const char *name;
};

struct phipmu {
	uint64_t owner;
	size_t size;
	unsigned int forks;
	char *names;
	struct phi_shortcut shortcuts[PHIPMU_MAX_EVENTS];
	struct counter counters[];
};

#define for_each_counter(counter, set)					\
	for (struct counter *counter = (set)->counters;			\
	     counter < (set)->counters + (set)->size; counter++)

static const struct phi_page idle_page;

/*
 * RDPMC reads this CPU's counter, so only the thread that is being counted may
 * use it. Thread IDs and pthread_t values are reused, and these numbers are not.
 */
static __thread uint64_t this_thread __attribute__((__tls_model__("initial-exec")));
static uint64_t threads_seen;

/* How many fork() calls lie between the program's start and this process. */
static unsigned int forks;

static void note_fork(void)
{
	this_thread = 0;
	forks++;
}

static void watch_forks(void)
{
	pthread_atfork(NULL, NULL, note_fork);
}

__attribute__((__noinline__, __cold__)) int phi_null_argument(const char *name)
{
	return phi_fail(EINVAL, PHI_E_NULL_ARGUMENT, .subject = name);
}

static int check_process(const struct phipmu *set)
{
	if (set->forks != forks)
		return phi_fail(ESRCH, PHI_E_SET_OF_PARENT);
	return 0;
}

enum attempt { READ_DONE, READ_DISTURBED, READ_NEEDS_KERNEL };

/* Some kernels fill in the page only when the event first reaches a counter. */
static unsigned int width_for_rdpmc(const struct phi_page *page)
{
	unsigned int width = page ? READ_ONCE(page->pmc_width) : 0;

	return HAVE_RDPMC && width && width <= 64 &&
	       READ_ONCE(page->capabilities) & (PHI_CAP_BIT0 | PHI_CAP_USER_RDPMC) ? width : 0;
}

/*
 * Only the kernel knows the count of an event that is on no counter, and the
 * times of one that has ever had to wait.
 */
static enum attempt try_rdpmc(const struct phi_page *page, unsigned int width,
			      struct phi_shortcut *shortcut, struct phipmu_count *count)
{
	uint64_t sign = BIT_ULL(width - 1), mask = GENMASK_ULL(width - 1, 0), base, raw;
	uint32_t lock = READ_ONCE(page->lock);
	int32_t index;

	barrier();
	index = READ_ONCE(page->index) - 1;
	*count = (struct phipmu_count) { 0, page->time_enabled, page->time_running, PHIPMU_RDPMC };
	if (index < 0 || count->time_enabled != count->time_running)
		return READ_NEEDS_KERNEL;
	raw = rdpmc(index);
	base = page->offset - sign;
	count->value = ((raw & mask) ^ sign) + base;
	barrier();
	if (page->lock != lock)
		return READ_DISTURBED;
	/* In this order, for a signal handler that reads too. */
	if (raw <= mask) {
		shortcut->sign = sign;
		shortcut->base = base;
		barrier();
		shortcut->lock = lock;
		barrier();
		shortcut->page = page;
	}
	return READ_DONE;
}

static int read_by_kernel(const struct counter *counter, struct phipmu_count *count)
{
	struct phi_count now;
	int error = phi_perf_read(counter->fd, &now);

	if (error)
		return error;
	count->value = now.value;
	count->time_enabled = now.time_enabled;
	count->time_running = now.time_running;
	count->flags = phi_took_turns(&now) ? PHIPMU_MULTIPLEXED : 0;
	return 0;
}

int phi_set_read_one(struct phipmu *set, size_t index, struct phipmu_count *count)
{
	const struct counter *counter = &set->counters[index];
	enum attempt attempt;
	unsigned int width;

	if (set->owner != this_thread)
		return check_process(set) ?: read_by_kernel(counter, count);
	width = width_for_rdpmc(counter->mapping);
	do
		attempt = width ? try_rdpmc(counter->mapping, width, &set->shortcuts[index], count) :
				  READ_NEEDS_KERNEL;
	while (attempt == READ_DISTURBED);
	return attempt == READ_DONE ? 0 : read_by_kernel(counter, count);
}

const struct phi_shortcut *phi_set_shortcuts(const struct phipmu *set)
{
	return set->shortcuts;
}

/* Fills @values or @counts, whichever is there. */
static __attribute__((__noinline__)) int read_set(struct phipmu *set, uint64_t *values,
						  struct phipmu_count *counts)
{
	int multiplexed = 0;

	if (!set || (!values && !counts))
		return phi_null_argument(set ? "counts" : "set");
	for (size_t i = 0; i < set->size; i++) {
		struct phipmu_count count;
		int error = phi_set_read_one(set, i, &count);

		if (error)
			return error;
		multiplexed |= count.flags & PHIPMU_MULTIPLEXED;
		if (values)
			*values++ = count.value;
		else
			*counts++ = count;
	}
	return multiplexed;
}

int phipmu_read(struct phipmu *set, uint64_t *counts)
{
	const struct phi_shortcut *shortcuts;

	if (unlikely(!set || !counts || set->owner != this_thread))
		return read_set(set, counts, NULL);
	shortcuts = set->shortcuts;
	/* Both chips have two general counters, so this is the usual set. */
	if (likely(set->size == 2)) {
		if (phi_take_shortcut(&shortcuts[0], &counts[0]) &&
		    phi_take_shortcut(&shortcuts[1], &counts[1]))
			return 0;
		return read_set(set, counts, NULL);
	}
	for (size_t i = 0; i < set->size; i++) {
		if (!phi_take_shortcut(&shortcuts[i], &counts[i]))
			return read_set(set, counts, NULL);
	}
	return 0;
}

int phipmu_read_full(struct phipmu *set, struct phipmu_count *counts)
{
	return read_set(set, NULL, counts);
}

static int control(struct phipmu *set, unsigned long request)
{
	int error;

	if (!set)
		return phi_null_argument("set");
	error = check_process(set);
	for_each_counter(counter, set) {
		if (!error && !counter->follows && ioctl(counter->fd, request, 0))
			error = phi_fail(errno, PHI_E_CALL_FAILED, .subject = counter->name);
	}
	return error;
}

int phipmu_start(struct phipmu *set)
{
	return control(set, PERF_EVENT_IOC_ENABLE);
}

int phipmu_stop(struct phipmu *set)
{
	return control(set, PERF_EVENT_IOC_DISABLE);
}

/*
 * Past the limit of locked memory there is no page, and read() does the job.
 * This must come before the first read(), after which Linux would fill in an
 * offset that is wrong by the counter's range.
 */
static struct phi_page *map_page(int fd)
{
	void *page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, fd, 0);

	if (page == MAP_FAILED)
		return NULL;
	/* Later kernels do this themselves. */
	madvise(page, getpagesize(), MADV_DONTFORK);
	return page;
}

static int open_in_group(const struct phi_attr *attr, int leader)
{
	struct phi_attr member = *attr;

	member.flags &= ~PHI_ATTR_DISABLED;
	return phi_perf_open(&member, 0, -1, leader);
}

static int add_counter(struct phipmu *set, const struct phi_event_list *list, int index)
{
	const struct phi_attr *attr = &list->attrs[index];
	bool in_braces = list->leaders[index] != index;
	int fd = in_braces ? open_in_group(attr, set->counters[list->leaders[index]].fd) : -1;
	const char *name = list->names[index];
	bool follows = fd >= 0;

	if (!follows)
		fd = phi_perf_open(attr, 0, -1, -1);
	if (fd < 0)
		return phi_perf_refused(fd, name);
	if (in_braces && !follows && !list->weak[index]) {
		close(fd);
		return phi_fail(EINVAL, PHI_E_GROUP_REFUSED, .subject = name);
	}
	set->shortcuts[set->size].page = &idle_page;
	set->counters[set->size++] = (struct counter) {
		.follows = follows,
		.fd = fd,
		.mapping = attr->type == PERF_TYPE_SOFTWARE ? NULL : map_page(fd),
		.name = name,
	};
	return 0;
}

/* Where another set of this thread has counter 0. The page's index counts from 1. */
static int check_counters(const struct phipmu *set)
{
	for (size_t i = 0; i < set->size; i++) {
		const struct phi_page *page = set->counters[i].mapping;

		if (page && READ_ONCE(page->index) == 2 && phi_knc_counter_1_is_dead())
			return phi_fail(EOPNOTSUPP, PHI_E_COUNTER_1_DEAD);
	}
	return 0;
}

int phi_set_open(const struct phi_event_list *list, struct phipmu **out)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct phipmu *set = calloc(1, sizeof(*set) + list->size * sizeof(*set->counters));
	int error = 0;

	if (!set)
		return phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the set");
	pthread_once(&once, watch_forks);
	if (!this_thread)
		this_thread = __sync_add_and_fetch(&threads_seen, 1);
	set->owner = this_thread;
	set->forks = forks;

	for (int i = 0; !error && i < list->size; i++)
		error = add_counter(set, list, i);
	error = error ?: phipmu_start(set) ?: check_counters(set);
	if (error) {
		phipmu_close(set);
		return error;
	}
	*out = set;
	return 0;
}

int phipmu_open(const char *events, struct phipmu **out)
{
	struct phi_event_list list;
	int error;

	if (!out)
		return phi_null_argument("out");
	*out = NULL;
	error = phi_event_list_parse(events, &list);
	if (error)
		return error;
	error = phi_set_open(&list, out);
	if (error)
		free(list.text);
	else
		(*out)->names = list.text;
	return error;
}

void phipmu_close(struct phipmu *set)
{
	if (!set)
		return;
	for_each_counter(counter, set) {
		/* A child has no such mapping, and may have put another at that address. */
		if (counter->mapping && set->forks == forks)
			munmap(counter->mapping, getpagesize());
		close(counter->fd);
	}
	free(set->names);
	free(set);
}

int phipmu_size(const struct phipmu *set)
{
	return set ? (int)set->size : phi_null_argument("set");
}

const char *phipmu_event_name(const struct phipmu *set, int index)
{
	return index >= 0 && index < phipmu_size(set) ? set->counters[index].name : NULL;
}
