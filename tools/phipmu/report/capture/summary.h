/* SPDX-License-Identifier: GPL-2.0 */
/* The statistics of a stream, in memory that does not grow with its length. */
#ifndef PHIPMU_REPORT_CAPTURE_SUMMARY_H
#define PHIPMU_REPORT_CAPTURE_SUMMARY_H

#include "common/formats/capture-file.h"

#define NSEC_PER_USEC 1000.0

/* Percentiles are within 1 %, and exact where the values near them are all the same. */
struct spread {
	double min, p50, p90, p99, max;
};

struct column_summary {
	uint64_t total;
	double mean;			/* this and the next in events per microsecond */
	struct spread rate;
};

struct summary {
	double first_ns, last_ns;
	struct spread period_ns;	/* of all intervals, so that .p50 is the period achieved */
	double jitter_ns;		/* the standard deviation of those that are no gaps */
	uint64_t nr_gaps;
	double gaps_ns;
	struct column_summary columns[PHI_CAPTURE_MAX_EVENTS];
};

/* Of a stream without intervals, the summary is all zero. */
void summarise(const struct capture *capture, const struct stream *stream,
	       struct summary *summary);

/* Long enough for a reading to be missing from it. */
static inline bool is_gap(const struct summary *summary, const struct interval *interval)
{
	return interval->length_ns >= 2 * summary->period_ns.p50;
}

#endif
