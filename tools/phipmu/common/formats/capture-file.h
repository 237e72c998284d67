/* SPDX-License-Identifier: GPL-2.0 */
/* A capture, and the file that holds it. Documentation/capture.rst has the format. */
#ifndef PHIPMU_COMMON_FORMATS_CAPTURE_FILE_H
#define PHIPMU_COMMON_FORMATS_CAPTURE_FILE_H

#include <sys/types.h>

#include "../../../../arch/x86/include/uapi/asm/phi_capture.h"
#include "common/output.h"

/* How stream.ended begins if the whole duration was polled. */
#define ENDED_COMPLETE "complete"

/* One event on one box. */
struct column {
	const char *pmu;
	const char *event;
	const char *name;		/* as it was typed, or its name=. Empty in version 1. */
};

/* What one polling CPU recorded. */
struct stream {
	int cpu;
	const char *ended;		/* ENDED_COMPLETE, or why not */
	struct column *columns;
	size_t nr_columns;
	uint64_t nr_records;
	off_t offset;			/* of the records, in a file that was opened */
};

struct capture {
	const char *host, *kernel, *date;
	uint64_t tsc_khz, start_tsc;
	uint64_t period_ns, duration_ns;
	struct stream *streams;
	size_t nr_streams;

	/* Of a file that was opened. The header owns the strings. */
	const char *path;
	FILE *file;
	json_t *header;
	int version;
};

/* The time between two records, and what each column counted in it. */
struct interval {
	double start_ns;		/* since the start of the capture */
	double length_ns;
	uint64_t counts[PHI_CAPTURE_MAX_EVENTS];
};

/* Reads a stream from its beginning. One at a time, since they share the file. */
struct reader {
	const struct capture *capture;
	const struct stream *stream;
	uint64_t records_read;
	uint64_t previous[1 + PHI_CAPTURE_MAX_EVENTS];
};

static inline size_t record_bytes(const struct stream *stream)
{
	return (1 + stream->nr_columns) * sizeof(uint64_t);
}

static inline bool has_intervals(const struct stream *stream)
{
	return stream->nr_records >= 2;
}

#define for_each_stream(stream, capture)				\
	for (struct stream *stream = (capture)->streams;		\
	     stream < (capture)->streams + (capture)->nr_streams; stream++)

struct writer {
	FILE *file;
	uint32_t checksum;
};

/* The header; then the records, one stream after the other; then the checksum. */
void writer_start(struct writer *writer, const struct capture *capture, FILE *file);
void writer_add(struct writer *writer, const void *bytes, size_t size);
void writer_finish(struct writer *writer);

/* Takes @file over. NULL if it is a whole capture, or else what is wrong with it. */
const char *capture_load(struct capture *capture, const char *path, FILE *file);
/* The same from a path; it dies on an error. */
void capture_open(struct capture *capture, const char *path);
/* By its first bytes. */
bool is_capture(const char *path);
void capture_close(struct capture *capture);

void reader_start(struct reader *reader, const struct capture *capture,
		  const struct stream *stream);
bool reader_next(struct reader *reader, struct interval *interval);

#endif
