// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * LIKWID's marker calls, for C and Fortran. As there, regions do not nest, may overlap,
 * and do nothing unless the environment asks for them.
 */
#include <errno.h>
#include <math.h>
#include <sched.h>
#include <string.h>

#include "../regions/region.h"
#include "../regions/session.h"

/* One more than a name may have, so that a longer one is refused. */
#define TAG_SIZE (PHIPMU_MAX_NAME + 2)

static bool is_active;

/* A program that is written for LIKWID does not look at errors. */
static int told(int error)
{
	static bool has_told;

	if (error && !__atomic_exchange_n(&has_told, true, __ATOMIC_RELAXED))
		fprintf(stderr, "libphipmu: %s\n", phipmu_error());
	return error;
}

/* *@region stays NULL if the markers are not active. */
static int find(const char *tag, struct phi_region **region)
{
	*region = NULL;
	if (!is_active)
		return 0;
	return told((tag ? phi_make_ready() : phi_null_argument("tag")) ?:
		    phi_region_inside(phi_own.running->tree->root, tag, region));
}

void likwid_markerInit(void)
{
	is_active = !phi_open_if_wanted();
}

void likwid_markerThreadInit(void)
{
	if (is_active)
		told(phi_make_ready());
}

/* All groups count at once. */
void likwid_markerNextGroup(void)
{
}

void likwid_markerClose(void)
{
	is_active = false;
	phipmu_regions_close();
}

int likwid_markerWriteFile(const char *path)
{
	return is_active ? told(phi_write_results(path)) : 0;
}

int likwid_markerRegisterRegion(const char *tag)
{
	struct phi_region *region;

	return find(tag, &region);
}

int likwid_markerStartRegion(const char *tag)
{
	struct phi_region *region;
	int error = find(tag, &region);

	if (!region)
		return error;
	if (region->is_running)
		return told(phi_fail(EINVAL, PHI_E_MARKER_RUNNING, .subject = tag));
	error = told(phi_region_start(region));
	region->is_running = !error;
	return error;
}

int likwid_markerStopRegion(const char *tag)
{
	struct phi_region *region;
	int error = find(tag, &region);

	if (!region)
		return error;
	if (!region->is_running)
		return told(phi_fail(EINVAL, PHI_E_END_WITHOUT_BEGIN, .subject = tag));
	region->is_running = false;
	return told(phi_region_stop(region));
}

int likwid_markerResetRegion(const char *tag)
{
	struct phi_region *region;
	int error = find(tag, &region);

	if (!region)
		return error;
	if (region->is_running)
		return told(phi_fail(EINVAL, PHI_E_MARKER_RUNNING, .subject = tag));
	region->row.calls = 0;
	region->row.ticks = 0;
	region->row.window_ticks = 0;
	memset(region->tallies, 0, phi_plan_columns(&phi_regions.plan) * sizeof(*region->tallies));
	return 0;
}

static double count_in(const struct phi_region *region, int column)
{
	const struct phi_plan *plan = &phi_regions.plan;
	int in_chip = column - plan->events.size;

	if (column < 0)
		return NAN;
	if (in_chip < 0)
		return region->tallies[column].count;
	return phi_chip_value(&plan->chip.at[in_chip], region->tallies[column].count,
			      region->row.window_ticks);
}

/* The events are those of the first group, in its order. */
void likwid_markerGetRegion(const char *tag, int *size, double *events, double *seconds, int *calls)
{
	const struct phi_plan *plan = &phi_regions.plan;
	struct phi_region *region;
	int most = 0;

	find(tag, &region);
	if (region)
		most = plan->groups.size ? plan->groups.at[0]->event_count : plan->events.size;
	if (size && (*size > most || !events))
		*size = events ? most : 0;
	for (int i = 0; size && i < *size; i++)
		events[i] = count_in(region, plan->groups.size ? plan->columns[0][i] : i);
	if (seconds)
		*seconds = region ? region->row.ticks / phi_ticks_per_second() : 0;
	if (calls)
		*calls = region ? region->row.calls : 0;
}

/* Instrumented programs often use these three too. The last two return whether it worked. */
int likwid_getProcessorId(void)
{
	return sched_getcpu();
}

int likwid_pinThread(int cpu)
{
	cpu_set_t only;

	CPU_ZERO(&only);
	CPU_SET(cpu, &only);
	return !sched_setaffinity(0, sizeof(only), &only);
}

int likwid_pinProcess(int cpu)
{
	return likwid_pinThread(cpu);
}

/* Fortran pads a name with spaces, and passes its length last. */
static const char *from_fortran(const char *text, int length, char *copy, int size)
{
	while (length > 0 && text[length - 1] == ' ')
		length--;
	snprintf(copy, size, "%.*s", length, text);
	return copy;
}

#define FORTRAN_PLAIN(name, call)	void name(void) { call(); }
#define FORTRAN_NAMED(name, call, size)					\
	void name(const char *text, int length)				\
	{								\
		call(from_fortran(text, length, (char[size]) { 0 }, size));	\
	}

FORTRAN_PLAIN(likwid_markerinit_, likwid_markerInit)
FORTRAN_PLAIN(likwid_markerthreadinit_, likwid_markerThreadInit)
FORTRAN_PLAIN(likwid_markernextgroup_, likwid_markerNextGroup)
FORTRAN_PLAIN(likwid_markerclose_, likwid_markerClose)
FORTRAN_NAMED(likwid_markerregisterregion_, likwid_markerRegisterRegion, TAG_SIZE)
FORTRAN_NAMED(likwid_markerstartregion_, likwid_markerStartRegion, TAG_SIZE)
FORTRAN_NAMED(likwid_markerstopregion_, likwid_markerStopRegion, TAG_SIZE)
FORTRAN_NAMED(likwid_markerresetregion_, likwid_markerResetRegion, TAG_SIZE)
FORTRAN_NAMED(likwid_markerwritefile_, likwid_markerWriteFile, FILENAME_MAX)

void likwid_markergetregion_(const char *text, int *size, double *events, double *seconds,
			     int *calls, int length)
{
	char tag[TAG_SIZE];

	likwid_markerGetRegion(from_fortran(text, length, tag, sizeof(tag)), size, events, seconds,
			       calls);
}
