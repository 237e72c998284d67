// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "destination.h"
#include "sum.h"
#include "threads.h"

struct phi_regions phi_regions = { .generation = 1, .timeline_fd = -1 };
__thread struct phi_own phi_own __attribute__((__tls_model__("initial-exec")));

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t end_of_thread;
static struct phi_thread *threads, **last_link = &threads;
static bool is_child;

void phi_lock_regions(void)
{
	pthread_mutex_lock(&lock);
}

void phi_unlock_regions(void)
{
	pthread_mutex_unlock(&lock);
}

bool phi_is_child(void)
{
	return is_child;
}

static int no_memory(void)
{
	return phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the regions");
}

static void free_running(struct phi_thread *thread)
{
	if (!thread->running)
		return;
	phipmu_close(thread->running->set);
	free(thread->running->tree);
	free(thread->running->calls);
	free(thread->running);
	thread->running = NULL;
}

static void free_thread(struct phi_thread *thread)
{
	free_running(thread);
	free(thread->rows);
	free(thread);
}

static void free_threads(void)
{
	while (threads) {
		struct phi_thread *thread = threads;

		threads = thread->next;
		free_thread(thread);
	}
	last_link = &threads;
	phi_regions.generation++;
	if (phi_regions.timeline_fd >= 0)
		close(phi_regions.timeline_fd);
	phi_regions.timeline_fd = -1;
}

static bool update_rows(struct phi_thread *thread)
{
	free(thread->rows);
	thread->rows = phi_tree_rows(thread->running->tree);
	if (thread->rows)
		thread->rows->thread = thread->id;
	return thread->rows;
}

void phi_write_calls(struct phi_running *running)
{
	if (running && running->calls && !phi_regions.timeline_error)
		phi_regions.timeline_error =
			phi_timeline_write(phi_regions.timeline_fd, running->thread->id, running->calls);
}

void phi_write_all_calls(void)
{
	for (struct phi_thread *thread = threads; thread; thread = thread->next)
		phi_write_calls(thread->running);
}

/* Or the windows of these names would never close. */
static void leave_windows(struct phi_running *running)
{
	const struct phi_plan *plan = &phi_regions.plan;

	for (struct phi_region *region = running->current; region; region = region->parent)
		phi_window_leave(&plan->chip, region, region->tallies + plan->events.size);
}

static void thread_ends(void *ended)
{
	struct phi_thread *thread = ended;

	phi_lock_regions();
	/* The regions may have been closed while this thread waited for the lock. */
	if (phi_has_joined()) {
		phi_write_calls(thread->running);
		leave_windows(thread->running);
		if (update_rows(thread))
			free_running(thread);
		/* Another destructor may yet begin a region. */
		phi_own.generation = 0;
	}
	phi_unlock_regions();
}

static void start_afresh_in_child(void)
{
	free_threads();
	if (phi_regions.is_open)
		phi_windows_forget(&phi_regions.plan.chip);
	is_child = true;
	phi_unlock_regions();
}

/* After the first set has opened, so that a child's sets know of the fork when they close. */
static void watch_forks(void)
{
	pthread_atfork(phi_lock_regions, phi_unlock_regions, start_afresh_in_child);
}

static int start_running(struct phi_thread *thread)
{
	const struct phi_plan *plan = &phi_regions.plan;
	struct phi_running *running = calloc(1, sizeof(*running));
	int error;

	thread->running = running;
	if (!running)
		return no_memory();
	running->thread = thread;
	running->tree = phi_tree_new(phi_plan_columns(plan));
	running->calls = phi_regions.timeline_path ? calloc(1, sizeof(*running->calls)) : NULL;
	if (!running->tree || (phi_regions.timeline_path && !running->calls))
		return no_memory();
	error = phi_set_open(&plan->events, &running->set);
	if (error)
		return error;
	running->current = running->tree->root;
	running->last_begun = running->tree->root;
	running->shortcuts = phi_set_shortcuts(running->set);
	running->end_of_shortcuts = running->shortcuts + plan->events.size;
	running->detours = running->calls || plan->chip.size;
	return pthread_setspecific(end_of_thread, thread) ? no_memory() : 0;
}

/* Only now, so that a child without regions leaves no file. */
static int start_timeline(void)
{
	char *path;
	int fd;

	if (!phi_regions.timeline_path || phi_regions.timeline_fd >= 0)
		return 0;
	path = phi_own_path(phi_regions.timeline_path, is_child);
	fd = path ? phi_timeline_open(path) : no_memory();
	free(path);
	phi_regions.timeline_fd = fd;
	return fd < 0 ? fd : 0;
}

int phi_join(void)
{
	struct phi_thread *thread = calloc(1, sizeof(*thread));
	int error = thread ? start_running(thread) : no_memory();

	phi_lock_regions();
	error = error ?: start_timeline();
	if (!error) {
		thread->id = syscall(SYS_gettid);
		phi_own = (struct phi_own) { thread->running, phi_regions.generation };
		*last_link = thread;
		last_link = &thread->next;
	}
	phi_unlock_regions();
	if (error && thread)
		free_thread(thread);
	return error;
}

int phi_threads_open(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	int error = pthread_key_create(&end_of_thread, thread_ends);

	if (error)
		return phi_fail(error, PHI_E_NO_THREAD_DATA);
	phi_regions.timeline_error = 0;
	error = phi_join();
	if (error) {
		pthread_key_delete(end_of_thread);
		return error;
	}
	pthread_once(&once, watch_forks);
	__atomic_store_n(&phi_regions.is_open, true, __ATOMIC_RELEASE);
	return 0;
}

void phi_threads_close(void)
{
	phi_lock_regions();
	phi_regions.is_open = false;
	pthread_key_delete(end_of_thread);
	free_threads();
	phi_unlock_regions();
}

struct phi_rows *phi_collect(void)
{
	struct phi_rows *first = NULL, **link = &first, *sum;

	for (struct phi_thread *thread = threads; thread; thread = thread->next) {
		if (thread->running && !update_rows(thread)) {
			no_memory();
			return NULL;
		}
		*link = thread->rows;
		link = &thread->rows->next;
	}
	*link = NULL;
	sum = phi_sum(first, phi_plan_columns(&phi_regions.plan));
	if (sum)
		sum->next = first;
	else
		no_memory();
	return sum;
}
