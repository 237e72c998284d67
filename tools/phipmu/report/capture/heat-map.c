// SPDX-License-Identifier: GPL-2.0
/* A capture as a heat map of box against time, drawn by gnuplot. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/picture.h"
#include "print.h"

#define SLICES			400
#define WIDTH_PIXELS		1000
#define ROW_PIXELS		13
#define MARGIN_PIXELS		130

/* What fell into one slice of time, gaps apart. */
struct slice {
	double counts, covered_ns;
};

struct picture {
	double slice_ns;
	size_t nr_rows;
	const struct column *labels[PHI_CAPTURE_MAX_EVENTS];
	struct slice rows[PHI_CAPTURE_MAX_EVENTS][SLICES];
};

/* An interval's events are spread evenly over the slices that it overlaps. */
static void add_interval(struct picture *picture, const struct interval *interval,
			 size_t nr_columns)
{
	double start = interval->start_ns, end = start + interval->length_ns;

	for (int n = fmin(fmax(start / picture->slice_ns, 0), SLICES);
	     n < SLICES && n * picture->slice_ns < end; n++) {
		double overlap = fmin(end, (n + 1) * picture->slice_ns) -
				 fmax(start, n * picture->slice_ns);

		for (size_t i = 0; i < nr_columns; i++) {
			struct slice *slice = &picture->rows[picture->nr_rows + i][n];

			slice->counts += interval->counts[i] * overlap / interval->length_ns;
			slice->covered_ns += overlap;
		}
	}
}

static void add_stream(struct picture *picture, const struct capture *capture,
		       const struct stream *stream, const struct summary *summary)
{
	struct interval interval;
	struct reader reader;

	for (reader_start(&reader, capture, stream); reader_next(&reader, &interval);) {
		if (!is_gap(summary, &interval))
			add_interval(picture, &interval, stream->nr_columns);
	}
	for (size_t i = 0; i < stream->nr_columns; i++)
		picture->labels[picture->nr_rows++] = &stream->columns[i];
}

static double rate(const struct slice *slice)
{
	return slice->covered_ns > 0 ? slice->counts * NSEC_PER_USEC / slice->covered_ns : NAN;
}

static const char *event_name(const struct column *column)
{
	return *column->name ? column->name : column->event;
}

static bool has_one_event(const struct picture *picture)
{
	for (size_t row = 1; row < picture->nr_rows; row++) {
		if (strcmp(event_name(picture->labels[row]), event_name(picture->labels[0])))
			return false;
	}
	return true;
}

/* A rectangle for each run of equal slices. Returns the highest rate. */
static double write_cells(const struct picture *picture, FILE *script)
{
	double slice_ms = picture->slice_ns / NSEC_PER_MSEC, highest = 0;

	fputs("$cells << END\n", script);
	for (size_t row = 0; row < picture->nr_rows; row++) {
		const struct slice *slices = picture->rows[row];

		for (int first = 0, next; first < SLICES; first = next) {
			double value = rate(&slices[first]);

			next = first + 1;
			while (next < SLICES && rate(&slices[next]) == value)
				next++;
			if (!isnan(value))
				fprintf(script, "%zu %g %g %g\n", row, first * slice_ms,
					next * slice_ms, value);
			highest = fmax(highest, value);
		}
	}
	fputs("END\n", script);
	return highest;
}

static void write_script(const struct picture *picture, FILE *script)
{
	bool one_event = has_one_event(picture);
	double highest = write_cells(picture, script);

	fputs("set title \"", script);
	gnuplot_text(script, one_event ? event_name(picture->labels[0]) : "", false);
	fputs("\"\nset ytics scale 0 (", script);
	for (size_t row = 0; row < picture->nr_rows; row++) {
		/* capture_load() has checked the characters of a PMU's name. */
		fprintf(script, "%s\"%s ", row ? ", " : "", picture->labels[row]->pmu);
		gnuplot_text(script, one_event ? "" : event_name(picture->labels[row]), true);
		fprintf(script, "\" %zu", row);
	}
	fprintf(script, ")\nset xrange [0:%g]\nset yrange [%zu-0.5:-0.5]\nset cbrange [0:%g]\n",
		SLICES * picture->slice_ns / NSEC_PER_MSEC, picture->nr_rows, highest ?: 1);
	fputs("set xlabel 'milliseconds (grey: no reading)'\n"
	      "set cblabel 'events per microsecond'\n"
	      "set xtics out nomirror\n"
	      "set palette defined (0 '#f7fbff', 1 '#6baed6', 2 '#08306b')\n"
	      "set object rectangle from graph 0,0 to graph 1,1 behind fillcolor '#b0b0b0'\n"
	      "set style fill solid\n"
	      "plot $cells using 2:1:2:3:($1-0.5):($1+0.5):4 with boxxyerror notitle palette\n",
	      script);
}

void capture_print_heat_map(const struct capture *capture, const struct summary *summaries)
{
	struct picture *picture = allocate(1, sizeof(*picture));
	double end_ns = 0;
	FILE *script;

	for_each_stream(stream, capture)
		end_ns = fmax(end_ns, summaries[stream - capture->streams].last_ns);
	if (!end_ns)
		die("%s has no two readings of any box, so there is nothing to draw", capture->path);
	picture->slice_ns = end_ns / SLICES;
	for_each_stream(stream, capture)
		add_stream(picture, capture, stream, &summaries[stream - capture->streams]);

	script = gnuplot_begin(WIDTH_PIXELS, MARGIN_PIXELS + ROW_PIXELS * fmax(picture->nr_rows, 8));
	write_script(picture, script);
	free(picture);
	gnuplot_draw(script, stdout);
}
