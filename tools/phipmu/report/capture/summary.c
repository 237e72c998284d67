// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "summary.h"

/* From one event in 16 s to 2^40, with 128 buckets to each power of two. */
#define SMALLEST_POWER		(-24)
#define POWERS			64
#define BUCKETS_PER_POWER	128
#define BUCKETS			(1 + POWERS * BUCKETS_PER_POWER)

struct histogram {
	struct bucket {
		uint64_t values;
		double sum;
	} buckets[BUCKETS];
	uint64_t values;
	double min, max;
};

static size_t bucket_of(double value)
{
	int power;
	double fraction = frexp(value, &power);

	if (!value || power < SMALLEST_POWER)
		return 0;
	if (power >= SMALLEST_POWER + POWERS)
		return BUCKETS - 1;
	return 1 + (power - SMALLEST_POWER) * BUCKETS_PER_POWER +
	       (int)((2 * fraction - 1) * BUCKETS_PER_POWER);
}

static void histogram_add(struct histogram *histogram, double value)
{
	struct bucket *bucket = &histogram->buckets[bucket_of(value)];

	bucket->values++;
	bucket->sum += value;
	histogram->min = histogram->values++ ? fmin(histogram->min, value) : value;
	histogram->max = fmax(histogram->max, value);
}

static double percentile(const struct histogram *histogram, unsigned int percent)
{
	uint64_t rank = (histogram->values * percent + 99) / 100;
	const struct bucket *bucket = histogram->buckets;

	for (; bucket->values < rank; bucket++)
		rank -= bucket->values;
	return bucket->sum / bucket->values;
}

static struct spread spread_of(const struct histogram *histogram)
{
	return (struct spread) {
		.min = histogram->min,
		.p50 = percentile(histogram, 50),
		.p90 = percentile(histogram, 90),
		.p99 = percentile(histogram, 99),
		.max = histogram->max,
	};
}

static void summarise_counts(struct reader *reader, struct summary *summary)
{
	size_t nr_columns = reader->stream->nr_columns;
	struct histogram *rates = allocate(nr_columns + 1, sizeof(*rates));
	struct histogram *periods = &rates[nr_columns];
	struct interval interval;
	double span_ns = 0;

	while (reader_next(reader, &interval)) {
		if (!periods->values)
			summary->first_ns = interval.start_ns;
		summary->last_ns = interval.start_ns + interval.length_ns;
		histogram_add(periods, interval.length_ns);
		for (size_t i = 0; i < nr_columns; i++) {
			summary->columns[i].total += interval.counts[i];
			histogram_add(&rates[i],
				      interval.counts[i] * NSEC_PER_USEC / interval.length_ns);
		}
		span_ns += interval.length_ns;
	}

	summary->period_ns = spread_of(periods);
	for (size_t i = 0; i < nr_columns; i++) {
		summary->columns[i].mean = summary->columns[i].total * NSEC_PER_USEC / span_ns;
		summary->columns[i].rate = spread_of(&rates[i]);
	}
	free(rates);
}

/* A second pass, because only the first tells what a gap is. */
static void summarise_timing(struct reader *reader, struct summary *summary)
{
	double regular = 0, sum = 0, squares = 0;
	struct interval interval;

	while (reader_next(reader, &interval)) {
		double deviation = interval.length_ns - summary->period_ns.p50;

		if (is_gap(summary, &interval)) {
			summary->nr_gaps++;
			summary->gaps_ns += interval.length_ns;
			continue;
		}
		regular++;
		sum += deviation;
		squares += deviation * deviation;
	}
	summary->jitter_ns = sqrt(fmax(0, squares / regular - pow(sum / regular, 2)));
}

void summarise(const struct capture *capture, const struct stream *stream,
	       struct summary *summary)
{
	struct reader reader;

	memset(summary, 0, sizeof(*summary));
	if (!has_intervals(stream))
		return;
	reader_start(&reader, capture, stream);
	summarise_counts(&reader, summary);
	reader_start(&reader, capture, stream);
	summarise_timing(&reader, summary);
}
