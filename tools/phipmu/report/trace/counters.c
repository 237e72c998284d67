// SPDX-License-Identifier: GPL-2.0
/* A capture as a counter track for each box. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "trace.h"

#define NSEC_PER_USEC 1000.0

/* Some intervals in a row, which become one step of each track. */
struct step {
	double start_ns, length_ns;
	uint64_t intervals;
	struct {
		double count, peak;
	} columns[PHI_CAPTURE_MAX_EVENTS];
};

struct track {
	char *name;
	double mean, peak;		/* as last written */
};

static char *track_name(const struct column *column)
{
	return text_printf("%s %s", column->pmu, *column->name ? column->name : column->event);
}

/* A value holds until the next one, so the same again need not be written. */
static void write_step(const struct source *source, const struct stream *stream,
		       struct track *tracks, const struct step *step, bool has_peaks)
{
	double time = microseconds_at(source, source->start_tsc) + step->start_ns / NSEC_PER_USEC;

	for (size_t i = 0; i < stream->nr_columns; i++) {
		double mean = step->length_ns ? step->columns[i].count * NSEC_PER_USEC / step->length_ns : 0;
		double peak = step->columns[i].peak;

		if (mean == tracks[i].mean && peak == tracks[i].peak)
			continue;
		tracks[i].mean = mean;
		tracks[i].peak = peak;
		trace_begin_event(source, 'C');
		printf("\"ts\":%.3f,\"name\":", time);
		phi_print_json_text(stdout, tracks[i].name);
		printf(has_peaks ? ",\"args\":{\"per us\":%.6g,\"peak per us\":%.6g}}" :
				   ",\"args\":{\"per us\":%.6g}}", mean, peak);
	}
}

static void add_interval(struct step *step, const struct interval *interval, size_t nr_columns)
{
	if (!step->intervals++)
		step->start_ns = interval->start_ns;
	step->length_ns += interval->length_ns;
	for (size_t i = 0; i < nr_columns; i++) {
		step->columns[i].count += interval->counts[i];
		step->columns[i].peak = fmax(step->columns[i].peak,
					     interval->counts[i] * NSEC_PER_USEC / interval->length_ns);
	}
}

static void trace_stream(const struct source *source, const struct stream *stream, uint64_t joined)
{
	struct track *tracks = allocate(stream->nr_columns, sizeof(*tracks));
	struct step step = { 0 };
	struct interval interval;
	struct reader reader;

	for (size_t i = 0; i < stream->nr_columns; i++)
		tracks[i] = (struct track) { track_name(&stream->columns[i]), NAN, NAN };
	for (reader_start(&reader, &source->capture, stream); reader_next(&reader, &interval);) {
		add_interval(&step, &interval, stream->nr_columns);
		if (step.intervals < joined && reader.records_read < stream->nr_records)
			continue;
		write_step(source, stream, tracks, &step, joined > 1);
		step = (struct step) { .start_ns = step.start_ns + step.length_ns };
	}
	/* Or the last value would seem to hold to the end of the trace. */
	if (has_intervals(stream))
		write_step(source, stream, tracks, &step, joined > 1);
	for (size_t i = 0; i < stream->nr_columns; i++)
		free(tracks[i].name);
	free(tracks);
}

void trace_counters(const struct source *source, size_t most)
{
	char *name = text_printf("%s: uncore", source->host);
	uint64_t values = 0, joined;

	for_each_stream(stream, &source->capture)
		values += stream->nr_records * stream->nr_columns;
	/* A step of several intervals has two values. */
	joined = values <= most ? 1 : (2 * values + most - 1) / most;
	if (joined > 1)
		notice("%s is too long for a viewer: each step is the mean and the peak of %llu intervals",
		       source->path, (unsigned long long)joined);
	trace_name_process(source, name);
	for_each_stream(stream, &source->capture)
		trace_stream(source, stream, joined);
	free(name);
}
