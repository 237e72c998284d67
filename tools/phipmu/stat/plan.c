// SPDX-License-Identifier: GPL-2.0
#include "common/cli.h"
#include "common/machine.h"
#include "plan.h"

static void add_counter(struct meter_event *counted, int box, uint32_t type, int cpu,
			uint64_t since)
{
	counted->counters = grow(counted->counters, counted->size + 1, sizeof(struct counter));
	counted->counters[counted->size++] = (struct counter) {
		.box = box, .type = type, .cpu = cpu, .fd = -1, .seen_at = since,
	};
	counted->measured->boxes |= BIT_ULL(box);
}

static void plan_boxes(struct meter_event *counted)
{
	const struct phi_event *event = &counted->event;
	struct phi_box boxes[PHI_MAX_BOXES];
	int count = machine_boxes(event, boxes);

	for (int i = 0; i < count; i++)
		add_counter(counted, boxes[i].number, boxes[i].type, boxes[i].cpu, 0);
}

/* A pair would wait for ever while the watchdog has one of the card's two counters. */
static bool pairs_fit(const struct meter *meter)
{
	return meter->run.group->chip != PHI_KNC || !machine_has_watchdog();
}

static int team_of(const struct meter *meter, int index)
{
	if (meter->typed)
		return meter->typed->entries[index].leader;
	return meter->events[index].definition->with_previous && pairs_fit(meter) ?
	       meter->events[index - 1].team : index;
}

/* @events are the meter's. The watcher brings its whole team along. */
static void join_the_watched(struct meter *meter, const struct phi_event *events, int watcher)
{
	int watched = phi_find_watched(&events[watcher], events, watcher);
	int team = meter->events[watcher].team;

	if (watched < 0)
		usage_error("%s", phipmu_error());
	for_each_event(counted, meter) {
		if (counted->team == team)
			counted->team = meter->events[watched].team;
	}
}

static void warn_of_mixed_teams(struct meter *meter)
{
	for_each_event(counted, meter) {
		const struct meter_event *first = &meter->events[counted->team];

		if (first->event.unit != counted->event.unit ||
		    !(first->measured->boxes & counted->measured->boxes))
			notice("warning: %s and %s are on different PMUs, which take their turns apart",
			       first->definition->event, counted->definition->event);
	}
}

void meter_plan_cpus(struct meter *meter, uint64_t since)
{
	for_each_event(counted, meter) {
		bool known[PHI_MAX_CPUS] = { false };

		if (!meter->whole_machine || counted->event.unit->boxes)
			continue;
		for_each_counter(counter, counted)
			known[counter->cpu] = true;
		for (int cpu = 0; cpu < PHI_MAX_CPUS; cpu++) {
			if (meter->hotplug.was_online[cpu] && !known[cpu])
				add_counter(counted, 0, counted->event.type, cpu, since);
		}
	}
}

static void parse_event(enum phi_chip chip, const char *text, struct phi_event *event)
{
	if (phi_event_parse(chip, text, event) || phi_event_check(event))
		usage_error("%s", phipmu_error());
	if (phi_offcore_matches_nothing(event))
		notice("warning: %s", phipmu_error());
}

size_t meter_plan(struct meter *meter)
{
	struct phi_measurement *run = &meter->run;
	struct phi_event events[PHI_GROUP_EVENTS];
	size_t counters = 0;

	for (const struct phi_group_event *wanted = run->group->events; wanted->id; wanted++) {
		size_t index = run->size;
		struct meter_event *counted = &meter->events[index];

		if (!phi_in_mode(wanted->modes, run->mode))
			continue;
		parse_event(run->group->chip, wanted->event, &events[index]);
		run->events[run->size++] = (struct phi_measured_event) {
			.id = wanted->id, .unit = events[index].unit,
		};
		*counted = (struct meter_event) {
			.definition = wanted, .event = events[index], .measured = &run->events[index],
		};
		counted->team = team_of(meter, index);
		if (counted->event.unit->boxes)
			plan_boxes(counted);
		else if (!meter->whole_machine)
			add_counter(counted, 0, counted->event.type, -1, 0);
		meter->follows_cpus |= meter->whole_machine || counted->event.unit->boxes;
	}
	if (meter->follows_cpus)
		hotplug_look(&meter->hotplug);
	meter_plan_cpus(meter, 0);

	for (size_t i = 0; i < run->size; i++) {
		if (phi_watches_counter_0(&events[i]))
			join_the_watched(meter, events, i);
		counters += meter->events[i].size;
	}
	warn_of_mixed_teams(meter);
	return counters;
}
