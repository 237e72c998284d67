// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "destination.h"
#include "literals.h"
#include "output.h"
#include "session.h"
#include "threads.h"

/* Taken before the lock of the regions. */
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
static char *output_pattern;
static bool wants_report, opened_by_itself;
/* After that, opening them unasked would repeat an error, or write over a report. */
static bool has_tried;

/* The program has not asked for any of this, so it will not tell the user. */
static void complain(void)
{
	fprintf(stderr, "libphipmu: %s\n", phipmu_error());
}

static int print_to(const char *path, enum phi_format format, const struct phi_rows *sum)
{
	/* Opened anew, it would lose its position in a file. */
	FILE *standard = !path || !strcmp(path, "/dev/stderr") ? stderr :
			 !strcmp(path, "/dev/stdout") ? stdout : NULL;
	FILE *out = standard ?: fopen(path, "we");
	int error;

	if (!out)
		return phi_fail(errno, PHI_E_CALL_FAILED, .subject = path);
	error = phi_print_results(out, format, &phi_regions.plan, sum);
	if (!standard && fclose(out) && !error)
		error = phi_fail(errno, PHI_E_REPORT_NOT_WRITTEN);
	return error;
}

int phi_write_results(const char *pattern)
{
	int format = phi_choose_format(phi_setting("PHIPMU_FORMAT"), pattern), error = 0;
	char *path = pattern ? phi_own_path(pattern, phi_is_child()) : NULL;
	struct phi_rows *sum;

	phi_lock_regions();
	sum = phi_collect();
	if (!sum || (pattern && !path))
		error = phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the report");
	else if (sum->size || !phi_is_child())
		error = format < 0 ? format : print_to(path, format, sum);
	phi_unlock_regions();
	free(sum);
	free(path);
	return error;
}

/* At exit nothing is freed, for other threads may still be in their regions. */
static void write_files(void)
{
	if (!phi_regions.is_open)
		return;
	if (wants_report && phi_write_results(output_pattern))
		complain();
	phi_lock_regions();
	phi_write_all_calls();
	if (phi_regions.timeline_error)
		fprintf(stderr, "libphipmu: the timeline is cut short: %s\n",
			strerror(-phi_regions.timeline_error));
	phi_unlock_regions();
}

static void write_at_exit(void)
{
	atexit(write_files);
}

static int take_pattern(const char *variable, char **pattern)
{
	const char *typed = phi_setting(variable);
	char *path;
	int error;

	if (!typed)
		return 0;
	*pattern = phi_anchor_pattern(typed);
	path = *pattern ? phi_own_path(*pattern, phi_is_child()) : NULL;
	error = path ? phi_check_writable(path) : phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = variable);
	free(path);
	return error;
}

static void forget_settings(void)
{
	phi_plan_free(&phi_regions.plan);
	free(output_pattern);
	free(phi_regions.timeline_path);
	output_pattern = NULL;
	phi_regions.timeline_path = NULL;
}

static int open_regions(const char *events)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	const char *groups = phi_setting("PHIPMU_GROUP");
	int format = phi_choose_format(phi_setting("PHIPMU_FORMAT"), NULL), error;

	has_tried = true;
	if (format < 0)
		return format;
	phi_start_timing_ticks();
	phi_find_literals();
	error = phi_plan_make(&phi_regions.plan, events ?: getenv("PHIPMU_EVENTS"), groups) ?:
		take_pattern("PHIPMU_OUTPUT", &output_pattern) ?:
		take_pattern("PHIPMU_TIMELINE", &phi_regions.timeline_path) ?: phi_threads_open();
	if (error) {
		forget_settings();
		return error;
	}
	wants_report = groups || output_pattern;
	if (phi_environment_wants_regions())
		pthread_once(&once, write_at_exit);
	return 0;
}

bool phi_environment_wants_regions(void)
{
	return phi_setting("PHIPMU_GROUP") || phi_setting("PHIPMU_OUTPUT") ||
	       phi_setting("PHIPMU_TIMELINE");
}

int phi_open_if_wanted(void)
{
	int error = 0;

	if (__atomic_load_n(&phi_regions.is_open, __ATOMIC_ACQUIRE))
		return 0;
	pthread_mutex_lock(&opening);
	if (!phi_regions.is_open && (has_tried || !phi_environment_wants_regions())) {
		error = phi_fail(EINVAL, PHI_E_REGIONS_NOT_OPEN);
	} else if (!phi_regions.is_open) {
		error = open_regions(NULL);
		opened_by_itself = !error;
		if (error)
			complain();
	}
	pthread_mutex_unlock(&opening);
	return error;
}

static void close_regions(void)
{
	phi_threads_close();
	forget_settings();
	opened_by_itself = false;
}

int phipmu_regions_open(const char *events)
{
	/* Without the environment, the regions before this call would not have counted either. */
	if (opened_by_itself)
		close_regions();
	if (phi_regions.is_open)
		return phi_fail(EBUSY, PHI_E_REGIONS_OPEN_ALREADY);
	return open_regions(events);
}

void phipmu_regions_close(void)
{
	if (!phi_regions.is_open)
		return;
	write_files();
	close_regions();
}
