/* SPDX-License-Identifier: GPL-2.0 */
/* A trace on standard output, in the JSON format of Chrome that Perfetto reads. */
#ifndef PHIPMU_REPORT_TRACE_TRACE_H
#define PHIPMU_REPORT_TRACE_TRACE_H

#include "common/formats/capture-file.h"

/* Of counters' values, and again of calls. A browser holds that many with ease. */
#define MAX_TRACE_EVENTS 500000

/* One file. Those of a host share its time stamp counter, and so their origin. */
struct source {
	const char *path, *host;
	uint64_t start_tsc, tsc_khz;
	uint64_t origin_tsc;
	int pid;			/* in the trace */

	struct capture capture;		/* if it has streams; or else it is a timeline */
	json_t *header;
};

static inline double microseconds_at(const struct source *source, uint64_t tsc)
{
	return (int64_t)(tsc - source->origin_tsc) * 1e3 / source->tsc_khz;
}

/* Up to the comma after the phase and the process. */
void trace_begin_event(const struct source *source, char phase);
void trace_name_process(const struct source *source, const char *name);

/* @most is the number of values that it may write. */
void trace_counters(const struct source *source, size_t most);

/* By the number of bits of a length in ticks, how many calls have it. */
#define LENGTH_CLASSES 65

void timeline_open(struct source *source);
void timeline_count(const struct source *source, uint64_t calls[LENGTH_CLASSES]);
void timeline_trace(const struct source *source, int least_class);

#endif
