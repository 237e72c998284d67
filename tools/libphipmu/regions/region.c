// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The begin and the end of a region. Each has a short way, for a region that comes in
 * the same order as before and whose counters RDPMC can read, and a full one.
 */
#include <errno.h>
#include <string.h>

#include "literals.h"
#include "region.h"
#include "session.h"

int phi_make_ready(void)
{
	/* The thread that opens the regions joins with that. */
	int error = phi_has_joined() ? 0 : phi_open_if_wanted();

	return error ?: phi_has_joined() ? 0 : phi_join();
}

int phi_region_inside(struct phi_region *parent, const char *name, struct phi_region **out)
{
	struct phi_tree *tree = phi_own.running->tree;

	*out = phi_tree_find(tree, parent, name);
	if (*out)
		return 0;
	if (strnlen(name, PHIPMU_MAX_NAME + 1) > PHIPMU_MAX_NAME)
		return phi_fail(ENAMETOOLONG, PHI_E_REGION_NAME_TOO_LONG, .limit = PHIPMU_MAX_NAME);
	*out = phi_tree_add(tree, parent, name);
	if (!*out)
		return phi_fail(ENOSPC, PHI_E_TOO_MANY_REGIONS, .limit = PHI_MAX_REGIONS);
	(*out)->literal = phi_is_literal(name) ? name : NULL;
	return 0;
}

static void leave_window(struct phi_region *region)
{
	const struct phi_plan *plan = &phi_regions.plan;

	if (!plan->chip.size)
		return;
	phi_lock_regions();
	phi_window_leave(&plan->chip, region, region->tallies + plan->events.size);
	phi_unlock_regions();
}

int phi_region_start(struct phi_region *region)
{
	struct phi_plan *plan = &phi_regions.plan;
	int error = 0;

	if (plan->chip.size) {
		phi_lock_regions();
		phi_window_enter(&plan->chip, region);
		phi_unlock_regions();
	}
	region->began = phi_ticks();
	for (int i = 0; !error && i < plan->events.size; i++)
		error = phi_set_read_one(phi_own.running->set, i, &region->tallies[i].at_begin);
	if (error)
		leave_window(region);
	return error;
}

static void note_call(struct phi_running *running, const struct phi_region *region, uint64_t end)
{
	struct phi_calls *calls = running->calls;

	calls->at[calls->size] = (struct phi_call) { region->name, region->began, end };
	__atomic_store_n(&calls->size, calls->size + 1, __ATOMIC_RELEASE);
	if (calls->size < PHI_TIMELINE_CALLS)
		return;
	phi_lock_regions();
	phi_write_calls(running);
	calls->size = 0;
	calls->written = 0;
	phi_unlock_regions();
}

/* The events before @first have been added. */
static __attribute__((__noinline__)) int stop_from(struct phi_region *region, int first)
{
	struct phi_running *running = phi_own.running;
	int size = phi_regions.plan.events.size, error = 0;
	struct phipmu_count now[PHIPMU_MAX_EVENTS];
	uint64_t end;

	for (int i = first; !error && i < size; i++)
		error = phi_set_read_one(running->set, i, &now[i]);
	end = phi_ticks();
	leave_window(region);
	if (error)
		return error;
	region->row.calls++;
	region->row.ticks += end - region->began;
	for (int i = first; i < size; i++)
		phi_tally_add(&region->tallies[i], &now[i], end - region->began);
	if (running->calls)
		note_call(running, region, end);
	return 0;
}

int phi_region_stop(struct phi_region *region)
{
	return stop_from(region, 0);
}

static inline bool has_name(const struct phi_region *region, const char *name)
{
	return likely(name == region->literal) || !strcmp(region->name, name);
}

static __attribute__((__noinline__)) int begin_in_full(const char *name)
{
	struct phi_running *running;
	struct phi_region *region;
	int error = name ? phi_make_ready() : phi_null_argument("name");

	if (error)
		return error;
	running = phi_own.running;
	if (running->refused)
		error = phi_fail(ENOSPC, PHI_E_OUTER_REGION_REFUSED, .subject = name);
	else
		error = phi_region_inside(running->current, name, &region) ?: phi_region_start(region);
	if (error) {
		/* Its end must not close an outer region of the same name. */
		running->refused++;
		running->detours++;
		return error;
	}
	running->last_begun->begun_next = region;
	running->last_begun = region;
	running->current = region;
	return 0;
}

int phipmu_region_begin(const char *name)
{
	struct phi_running *running = phi_own.running;
	const struct phi_shortcut *shortcut;
	struct phi_region *region;
	struct phi_tally *tally;

	if (unlikely(!name || !phi_has_joined() || running->detours))
		return begin_in_full(name);
	region = running->last_begun->begun_next;
	if (unlikely(region->parent != running->current || !has_name(region, name)))
		return begin_in_full(name);

	region->began = phi_ticks();
	shortcut = running->shortcuts;
	tally = region->tallies;
	do {
		if (!phi_take_shortcut(shortcut, &tally++->at_begin.value))
			return begin_in_full(region->name);
	} while (++shortcut < running->end_of_shortcuts);
	running->last_begun = region;
	running->current = region;
	return 0;
}

static __attribute__((__noinline__)) int end_in_full(const char *name)
{
	struct phi_running *running = phi_own.running;
	struct phi_region *region;

	if (!name)
		return phi_null_argument("name");
	if (phi_has_joined() && running->refused) {
		running->refused--;
		running->detours--;
		return phi_fail(ENOSPC, PHI_E_REGION_REFUSED, .subject = name);
	}
	if (!phi_has_joined() || !running->current->parent)
		return phi_fail(EINVAL, phi_regions.is_open ? PHI_E_END_WITHOUT_BEGIN :
							      PHI_E_REGIONS_NOT_OPEN, .subject = name);
	region = running->current;
	if (strcmp(region->name, name))
		return phi_fail(EINVAL, PHI_E_END_INSIDE_OTHER, .subject = name, .hint = region->name);
	running->current = region->parent;
	return phi_region_stop(region);
}

int phipmu_region_end(const char *name)
{
	struct phi_running *running = phi_own.running;
	const struct phi_shortcut *shortcut;
	struct phi_region *region;
	struct phi_tally *tally;
	uint64_t value;

	if (unlikely(!name || !phi_has_joined() || running->detours))
		return end_in_full(name);
	region = running->current;
	if (unlikely(!region->parent || !has_name(region, name)))
		return end_in_full(name);

	running->current = region->parent;
	shortcut = running->shortcuts;
	tally = region->tallies;
	do {
		if (!phi_take_shortcut(shortcut, &value))
			return stop_from(region, shortcut - running->shortcuts);
		tally->count += value - tally->at_begin.value;
		tally++;
	} while (++shortcut < running->end_of_shortcuts);
	region->row.ticks += phi_ticks() - region->began;
	region->row.calls++;
	return 0;
}
