// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cli.h"
#include "common/json.h"
#include "csv.h"
#include "results-file.h"

#define REGIONS_FORMAT	"phipmu-regions"
#define REGIONS_VERSION	1
#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

static const struct phi_quantity seconds_quantity = { "seconds", .adds_up = true };

/* A row of CSV, or an entry of "metrics" with what stands around it. */
struct record {
	struct figure figure;
	const char *unit, *kind;
	double time, calls;
};

int compare_figure_names(const struct figure_name *one, const struct figure_name *other)
{
	return strcmp(one->metric, other->metric) ?: strcmp(one->box, other->box) ?:
	       strcmp(one->group, other->group) ?: strcmp(one->region, other->region);
}

struct figure_name copy_figure_name(const struct figure_name *name)
{
	return (struct figure_name) {
		checked(strdup(name->region)), checked(strdup(name->group)),
		checked(strdup(name->metric)), checked(strdup(name->box)),
	};
}

void free_figure_name(struct figure_name *name)
{
	free((char *)name->region);
	free((char *)name->group);
	free((char *)name->metric);
	free((char *)name->box);
}

static int compare_figures(const void *first, const void *second)
{
	const struct figure *a = first, *b = second;

	return (a->rank > b->rank) - (a->rank < b->rank) ?: compare_figure_names(&a->name, &b->name);
}

static struct figure *figure_for(struct results *results, const struct figure *wanted)
{
	struct figure **found = tfind(wanted, &results->index, compare_figures), *added;

	if (found)
		return *found;
	if (results->size == MAX_FIGURES)
		die("a file can hold %d values that differ in more than their time", MAX_FIGURES);
	added = *APPEND(results->at, results->size) = allocate(1, sizeof(*added));
	*added = (struct figure) {
		copy_figure_name(&wanted->name), wanted->rank, checked(strdup(wanted->host)),
		wanted->quantity, wanted->kind, .last_time = NAN,
	};
	checked(tsearch(added, &results->index, compare_figures));
	return added;
}

static void add_interval(struct results *results, const struct figure *interval, double time)
{
	struct figure *sum = figure_for(results, interval);

	/* Every row of an interval repeats its length. */
	if (time == sum->last_time)
		return;
	/* A mean of ratios is not the ratio of the sums. */
	if (sum->seconds && !sum->quantity->adds_up && sum->kind == PHI_EXACT)
		sum->kind = PHI_ESTIMATE;
	sum->last_time = time;
	sum->seconds += interval->seconds;
	sum->is_scaled |= interval->is_scaled;
	if (isnan(interval->value))
		return;
	sum->counted_seconds += interval->seconds;
	sum->value += interval->value * (sum->quantity->adds_up ? 1 : interval->seconds);
}

static void finish_figure(struct figure *figure)
{
	if (!figure->counted_seconds) {
		figure->value = NAN;
	} else if (!figure->quantity->adds_up) {
		figure->value /= figure->counted_seconds;
	} else if (figure->counted_seconds < figure->seconds) {
		figure->value *= figure->seconds / figure->counted_seconds;
		figure->is_scaled = true;
	}
}

/* False if it lacks something. The first release had no group, kind, rank or host. */
static bool add_record(struct results *results, struct record *record)
{
	struct figure *figure = &record->figure, own;

	if (!figure->name.metric || !record->unit || !(figure->seconds >= 0) || isinf(figure->seconds) ||
	    (!figure->name.region && !isfinite(record->time)))
		return false;
	/* A region may have been begun and never ended. */
	figure->seconds = figure->seconds ?: 1e-12;
	figure->name.region = figure->name.region ?: "";
	figure->name.group = figure->name.group ?: "";
	if (!figure->name.box || is_word(figure->name.box, TOTAL_BOX))
		figure->name.box = TOTAL_BOX;
	figure->host = figure->host ?: "";
	figure->quantity = phi_quantity_named(record->unit) ?: phi_quantity_named("");
	for (enum phi_kind kind = 0; record->kind && kind < PHI_KINDS; kind++)
		figure->kind = strcmp(record->kind, phi_kind_names[kind]) ? figure->kind : kind;
	record->time = isnan(record->time) ? 0 : record->time;

	own = (struct figure) {
		{ figure->name.region, "", SECONDS_METRIC, TOTAL_BOX }, figure->rank, figure->host,
		&seconds_quantity, .value = figure->seconds, .seconds = figure->seconds,
	};
	add_interval(results, &own, record->time);
	own.name.metric = CALLS_METRIC;
	own.quantity = phi_quantity_named("events");
	own.value = record->calls;
	if (!isnan(record->calls))
		add_interval(results, &own, record->time);
	add_interval(results, figure, record->time);
	return true;
}

static int rank_from(double number)
{
	return number >= 0 && number <= INT_MAX ? number : -1;
}

static const char *text_in(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static double number_in(const json_t *object, const char *key)
{
	const json_t *value = json_object_get(object, key);

	return json_is_number(value) ? json_number_value(value) : NAN;
}

/* @part is a region, or @whole itself. */
static bool add_metrics(struct results *results, const json_t *whole, const json_t *part)
{
	const json_t *metrics = json_object_get(part, "metrics"), *metric;
	bool is_valid = json_is_array(metrics);
	size_t i;

	json_array_foreach(metrics, i, metric) {
		struct record record = {
			.figure = {
				.name = {
					text_in(part, "region"),
					text_in(metric, "group") ?: text_in(whole, "group"),
					text_in(metric, "metric"), text_in(metric, "box"),
				},
				.rank = rank_from(number_in(whole, "rank")),
				.host = text_in(whole, "host"),
				.is_scaled = json_is_true(json_object_get(metric, "scaled")),
				.value = number_in(metric, "value"),
				.seconds = number_in(part, "seconds"),
			},
			text_in(metric, "unit"), text_in(metric, "kind"),
			number_in(part, "time"), number_in(part, "calls"),
		};

		is_valid &= add_record(results, &record);
	}
	return is_valid;
}

static bool add_object(struct results *results, const json_t *object, const char *path)
{
	const json_t *regions = json_object_get(object, "regions"), *region;
	const char *format = text_in(object, "format");
	bool is_valid = json_is_array(regions);
	size_t i;

	if (!format)
		return add_metrics(results, object, object);
	if (strcmp(format, REGIONS_FORMAT))
		die("%s holds no metrics; for a timeline, give --format perfetto", path);
	if (number_in(object, "version") != REGIONS_VERSION)
		die("%s has format %g, which needs a newer phipmu", path, number_in(object, "version"));
	json_array_foreach(regions, i, region) {
		if (isnan(number_in(region, "thread")))
			is_valid &= add_metrics(results, object, region);
	}
	return is_valid;
}

static int peek_past_space(FILE *file)
{
	int byte;

	do
		byte = getc(file);
	while (byte > 0 && strchr(WHITE_SPACE BYTE_ORDER_MARK, byte));
	return ungetc(byte, file);
}

static void read_json(struct results *results, FILE *file, const char *path)
{
	for (size_t number = 1; peek_past_space(file) != EOF; number++) {
		json_error_t error;
		json_t *object = json_loadf(file, JSON_DISABLE_EOF_CHECK, &error);

		if (!object)
			die("%s: record %zu is cut off or damaged: %s", path, number, error.text);
		if (!add_object(results, object, path))
			die("%s: record %zu is not from 'phipmu stat' or from regions", path, number);
		json_decref(object);
	}
}

static struct csv_row titles, row;

static const char *text_under(const char *title)
{
	for (int i = 0; i < titles.size; i++) {
		if (!strcasecmp(titles.fields[i], title))
			return row.fields[i];
	}
	return NULL;
}

static double number_under(const char *title, bool *is_valid)
{
	const char *text = text_under(title) ?: "";
	char *end;
	double value = strtod(text, &end);

	*is_valid &= !end[strspn(end, WHITE_SPACE)];
	return end == text ? NAN : value;
}

static bool add_row(struct results *results)
{
	bool is_valid = true;
	struct record record = {
		.figure.name = {
			text_under("region"), text_under("group"), text_under("metric"), text_under("box"),
		},
		.figure.host = text_under("host"),
		.unit = text_under("unit"),
		.kind = text_under("kind"),
	};

	/* Files that were joined repeat the titles. */
	if (!strcasecmp(text_under("value") ?: "", "value") || strcmp(text_under("thread") ?: "all", "all"))
		return true;
	record.figure.rank = rank_from(number_under("rank", &is_valid));
	record.figure.is_scaled = number_under("scaled", &is_valid) == 1;
	record.figure.value = number_under("value", &is_valid);
	record.figure.seconds = number_under("seconds", &is_valid);
	record.time = number_under("time", &is_valid);
	record.calls = number_under("calls", &is_valid);
	return is_valid && add_record(results, &record);
}

static void read_csv(struct results *results, FILE *file, const char *path)
{
	enum csv_status status = csv_read_row(file, &titles);

	if (status == CSV_ROW && titles.size == 1 && strcasestr(*titles.fields, "metric"))
		die("%s has no commas between its columns; save it with those", path);
	for (size_t number = 2; status == CSV_ROW; number++) {
		status = csv_read_row(file, &row);
		if (status == CSV_END)
			return;
		if (status == CSV_BROKEN || row.size != titles.size || !add_row(results))
			die("%s: row %zu is cut off, or not from 'phipmu stat' or from regions", path,
			    number);
	}
	die("%s is not from 'phipmu stat' or from regions", path);
}

void results_load(struct results *results, const char *path)
{
	FILE *file = fopen(path, "re");
	int first = file ? peek_past_space(file) : EOF;

	*results = (struct results) { 0 };
	if (!file || ferror(file))
		die("cannot read %s: %m", path);
	if (first == EOF)
		die("%s is empty", path);
	if (first == '#')
		die("%s is for people to read; measure with --format json or csv", path);
	(first == '{' ? read_json : read_csv)(results, file, path);
	fclose(file);
	for_each_figure(figure, results)
		finish_figure(figure);
}

static void free_figure(void *node)
{
	struct figure *figure = node;

	free_figure_name(&figure->name);
	free((char *)figure->host);
	free(figure);
}

void results_free(struct results *results)
{
	tdestroy(results->index, free_figure);
	free(results->at);
}

bool is_results_file(const char *path)
{
	struct stat status;
	FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
	char line[128] = "";

	if (!file)
		return false;
	peek_past_space(file);
	if (!fgets(line, sizeof(line), file))
		*line = '\0';
	fclose(file);
	return *line == '{' || !strncmp(line, "# ", 2) || strcasestr(line, "metric");
}
