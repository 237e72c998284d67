// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Named regions: the threads that have them, and their counting. */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "set.h"
#include "sum.h"
#include "tree.h"

#define DEFAULT_EVENTS "cycles,instructions"

struct thread {
	struct thread *next;
	int id;
	int refused;			/* how many of the regions now open have no record */
	struct phi_region *current;
	/* When the thread ends these two go, and its rows stay. */
	struct phipmu *set;
	struct phi_tree *tree;
	struct phi_rows *rows;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_open;
static struct phi_event_list events;
static pthread_key_t end_of_thread;
static struct thread *threads, **last_link = &threads;

/* It changes whenever the threads are freed, which tells each that its pointer is stale. */
static uint64_t generation = 1;
static __thread struct {
	struct thread *thread;
	uint64_t generation;
} own __attribute__((__tls_model__("initial-exec")));

static bool has_joined(void)
{
	return own.generation == generation;
}

static int no_memory(void)
{
	return phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the regions");
}

static void free_thread(struct thread *thread)
{
	phipmu_close(thread->set);
	free(thread->tree);
	free(thread->rows);
	free(thread);
}

static void free_threads(void)
{
	while (threads) {
		struct thread *thread = threads;

		threads = thread->next;
		free_thread(thread);
	}
	last_link = &threads;
	generation++;
}

static bool update_rows(struct thread *thread)
{
	free(thread->rows);
	thread->rows = phi_tree_rows(thread->tree);
	if (thread->rows)
		thread->rows->thread = thread->id;
	return thread->rows;
}

static void take_lock(void)
{
	pthread_mutex_lock(&lock);
}

static void drop_lock(void)
{
	pthread_mutex_unlock(&lock);
}

static void thread_ends(void *ended)
{
	struct thread *thread = ended;

	take_lock();
	/* The regions may have been closed while this thread waited for the lock. */
	if (has_joined()) {
		phipmu_close(thread->set);
		thread->set = NULL;
		if (update_rows(thread)) {
			free(thread->tree);
			thread->tree = NULL;
		}
		/* Another destructor may yet begin a region. */
		own.generation = 0;
	}
	drop_lock();
}

static void start_afresh_in_child(void)
{
	free_threads();
	drop_lock();
}

/* After the first set has opened, so that a child's sets know of the fork when they close. */
static void watch_forks(void)
{
	pthread_atfork(take_lock, drop_lock, start_afresh_in_child);
}

static int join(void)
{
	struct thread *thread;
	int error;

	if (!is_open)
		return phi_fail(EINVAL, PHI_E_REGIONS_NOT_OPEN);
	thread = calloc(1, sizeof(*thread));
	if (!thread)
		return no_memory();
	thread->tree = phi_tree_new(events.size);
	error = thread->tree ? phi_set_open(&events, &thread->set) : no_memory();
	if (!error && pthread_setspecific(end_of_thread, thread))
		error = no_memory();
	if (error) {
		free_thread(thread);
		return error;
	}
	thread->id = syscall(SYS_gettid);
	thread->current = thread->tree->root;
	own.thread = thread;
	own.generation = generation;

	take_lock();
	*last_link = thread;
	last_link = &thread->next;
	drop_lock();
	return 0;
}

int phipmu_regions_open(const char *text)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	int error;

	if (is_open)
		return phi_fail(EBUSY, PHI_E_REGIONS_OPEN_ALREADY);
	error = phi_event_list_parse(text ?: getenv("PHIPMU_EVENTS") ?: DEFAULT_EVENTS, &events);
	if (error)
		return error;
	error = pthread_key_create(&end_of_thread, thread_ends);
	if (error) {
		free(events.text);
		return phi_fail(error, PHI_E_NO_THREAD_DATA);
	}
	is_open = true;

	/* So that an event which cannot be counted fails here, and not in some thread. */
	error = join();
	if (error)
		phipmu_regions_close();
	else
		pthread_once(&once, watch_forks);
	return error;
}

void phipmu_regions_close(void)
{
	take_lock();
	if (is_open) {
		is_open = false;
		pthread_key_delete(end_of_thread);
		free_threads();
		free(events.text);
	}
	drop_lock();
}

static int enter(struct thread *thread, const char *name)
{
	struct phi_region **link = &thread->current->first_child, *region;
	int result;

	if (thread->refused)
		return phi_fail(ENOSPC, PHI_E_OUTER_REGION_REFUSED, .subject = name);
	while (*link && strcmp((*link)->name, name))
		link = &(*link)->next;
	if (!*link && strnlen(name, PHI_MAX_REGION_NAME + 1) > PHI_MAX_REGION_NAME)
		return phi_fail(ENAMETOOLONG, PHI_E_REGION_NAME_TOO_LONG,
				.limit = PHI_MAX_REGION_NAME);
	region = *link ?: phi_tree_add(thread->tree, thread->current, link, name);
	if (!region)
		return phi_fail(ENOSPC, PHI_E_TOO_MANY_REGIONS, .limit = PHI_MAX_REGIONS);
	result = phipmu_read_full(thread->set, region->at_begin);
	if (result < 0)
		return result;
	thread->current = region;
	return 0;
}

int phipmu_region_begin(const char *name)
{
	int error;

	if (!name)
		return phi_null_argument("name");
	error = has_joined() ? 0 : join();
	if (error)
		return error;
	error = enter(own.thread, name);
	/* Its end must not close an outer region of the same name. */
	if (error)
		own.thread->refused++;
	return error;
}

static uint64_t time_lost(const struct phipmu_count *count)
{
	return count->time_enabled - count->time_running;
}

static int nothing_to_end(const char *name)
{
	return phi_fail(EINVAL, is_open ? PHI_E_END_WITHOUT_BEGIN : PHI_E_REGIONS_NOT_OPEN,
			.subject = name);
}

int phipmu_region_end(const char *name)
{
	struct phipmu_count now[PHIPMU_MAX_EVENTS];
	struct thread *thread = own.thread;
	struct phi_region *region;
	int result;

	if (!name)
		return phi_null_argument("name");
	if (!has_joined())
		return nothing_to_end(name);
	if (thread->refused) {
		thread->refused--;
		return phi_fail(ENOSPC, PHI_E_REGION_REFUSED, .subject = name);
	}
	region = thread->current;
	if (!region->parent)
		return nothing_to_end(name);

	result = phipmu_read_full(thread->set, now);
	if (strcmp(region->name, name))
		return phi_fail(EINVAL, PHI_E_END_INSIDE_OTHER, .subject = name,
				.hint = region->name);
	thread->current = region->parent;
	if (result < 0)
		return result;

	region->row.calls++;
	for (int i = 0; i < events.size; i++) {
		region->row.counts[i] += now[i].value - region->at_begin[i].value;
		if (time_lost(&now[i]) != time_lost(&region->at_begin[i]))
			region->row.multiplexed |= BIT_ULL(i);
	}
	return 0;
}

/* The sum, at the head of a list of every thread's rows. Needs the lock. */
static struct phi_rows *collect(void)
{
	struct phi_rows *first = NULL, **link = &first, *sum;

	for (struct thread *thread = threads; thread; thread = thread->next) {
		if (thread->tree && !update_rows(thread))
			return NULL;
		*link = thread->rows;
		link = &thread->rows->next;
	}
	*link = NULL;
	sum = phi_sum(first, events.size);
	if (sum)
		sum->next = first;
	return sum;
}

static uint64_t user_only_events(void)
{
	uint64_t bits = 0;

	for (int i = 0; i < events.size; i++) {
		if (phi_counts_user_only(&events.attrs[i]))
			bits |= BIT_ULL(i);
	}
	return bits;
}

int phipmu_regions_visit(int (*visit)(const struct phipmu_region *region, void *data), void *data)
{
	struct phipmu_region region = { .size = events.size, .events = events.names };
	struct phi_rows *sum;
	int result;

	if (!visit)
		return phi_null_argument("visit");
	if (!is_open)
		return phi_fail(EINVAL, PHI_E_REGIONS_NOT_OPEN);
	region.user_only = user_only_events();

	take_lock();
	sum = collect();
	result = sum ? 0 : no_memory();
	for (const struct phi_rows *rows = sum; !result && rows; rows = rows->next) {
		for (int i = 0; !result && i < rows->size; i++) {
			region.name = rows->at[i].name;
			region.depth = rows->at[i].depth;
			region.thread = rows->thread;
			region.calls = rows->at[i].calls;
			region.counts = rows->at[i].counts;
			region.multiplexed = rows->at[i].multiplexed;
			result = visit(&region, data);
		}
	}
	drop_lock();
	free(sum);
	return result;
}
