// SPDX-License-Identifier: GPL-2.0
#include "common/cli.h"
#include "gauge.h"

static bool is_gauge(const struct meter_event *counted)
{
	return counted->definition->sensor && !counted->is_left_out;
}

static void open_gauge(struct meter *meter, struct meter_event *counted)
{
	const struct phi_sensor_kind *kind = counted->definition->sensor;

	if (!phi_sensor_open(&counted->gauge.sensor, kind)) {
		meter->has_gauges |= !kind->energy_event;
		return;
	}
	if (phi_last_error()->cause == PHI_E_NOT_PERMITTED && !counted->is_optional)
		die("%s. Energy needs root, or a level of 0", phipmu_error());
	meter_leave_out(meter, counted);
}

static void check_something_is_left(const struct phi_measurement *run)
{
	const struct phi_group_event *first = run->group->events;
	struct phi_sensor sensor;

	phi_for_each_metric(metric, run->group) {
		if (phi_has_metric(run, metric))
			return;
	}
	/* Once more, for its message. */
	if (first->sensor && phi_sensor_open(&sensor, first->sensor))
		die("%s", phipmu_error());
}

void open_gauges(struct meter *meter)
{
	for_each_event(counted, meter) {
		if (is_gauge(counted))
			open_gauge(meter, counted);
	}
	for (int i = 0; i < meter->groups.size && !meter->may_count_less && phi_rank_leads_node(); i++)
		check_something_is_left(&meter->runs[i]);
}

void sample_gauges(struct meter *meter)
{
	for_each_event(counted, meter) {
		struct gauge *gauge = &counted->gauge;
		uint64_t reading;

		if (!is_gauge(counted) || gauge->sensor.kind->energy_event ||
		    !phi_sensor_read(&gauge->sensor, &reading))
			continue;
		gauge->sum += reading;
		gauge->samples++;
	}
}

static double take_value(struct gauge *gauge)
{
	uint64_t before = gauge->last;
	double mean = gauge->samples ? (double)gauge->sum / gauge->samples : 0;

	gauge->sum = 0;
	gauge->samples = 0;
	if (!gauge->sensor.kind->energy_event)
		return mean;
	return phi_sensor_read(&gauge->sensor, &gauge->last) ? gauge->last - before : 0;
}

void read_gauges(struct meter *meter)
{
	sample_gauges(meter);
	for_each_event(counted, meter) {
		double value;

		if (!is_gauge(counted))
			continue;
		value = take_value(&counted->gauge) * counted->gauge.sensor.kind->scale;
		/* On some boards the energy of DRAM reads 0 for good. */
		counted->counts.total = (struct phi_amount) { value, value > 0, true };
	}
}
