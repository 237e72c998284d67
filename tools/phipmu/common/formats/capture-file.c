// SPDX-License-Identifier: GPL-2.0
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "capture-file.h"
#include "common/cli.h"

#define MAGIC			"phipmu capture "
#define FORMAT_VERSION		2
#define FIRST_WITH_CHECKSUM	2
#define MAX_HEADER_BYTES	(1 << 20)
#define COUNTER_MASK		GENMASK_ULL(PHI_CAPTURE_COUNTER_BITS - 1, 0)

/* What phipmu writes. These need no quoting in a terminal, an SVG file or a gnuplot script. */
#define NAME_CHARACTERS		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_=,/ "

static char problem[256];

#define PROBLEM(...) (snprintf(problem, sizeof(problem), __VA_ARGS__), problem)

static json_t *describe_stream(const struct stream *stream)
{
	json_t *columns = json_array();

	for (size_t i = 0; i < stream->nr_columns; i++) {
		const struct column *column = &stream->columns[i];

		json_array_append_new(columns, json_pack("{s:s, s:s, s:o}", "pmu", column->pmu,
							 "event", column->event,
							 "name", json_text(column->name)));
	}
	return json_pack("{s:i, s:s, s:I, s:o}", "cpu", stream->cpu, "ended", stream->ended,
			 "records", (json_int_t)stream->nr_records, "columns", columns);
}

static void print_header(const struct capture *capture, FILE *file)
{
	json_t *streams = json_array();

	for_each_stream(stream, capture)
		json_array_append_new(streams, describe_stream(stream));
	fprintf(file, MAGIC "%d\n", FORMAT_VERSION);
	json_print(file, json_pack("{s:o, s:o, s:s, s:I, s:I, s:I, s:I, s:o}",
				   "host", json_text(capture->host),
				   "kernel", json_text(capture->kernel), "date", capture->date,
				   "tsc_khz", (json_int_t)capture->tsc_khz,
				   "start_tsc", (json_int_t)capture->start_tsc,
				   "period_ns", (json_int_t)capture->period_ns,
				   "duration_ns", (json_int_t)capture->duration_ns,
				   "streams", streams));
}

void writer_add(struct writer *writer, const void *bytes, size_t size)
{
	writer->checksum = crc32(writer->checksum, bytes, size);
	fwrite(bytes, 1, size, writer->file);
}

void writer_start(struct writer *writer, const struct capture *capture, FILE *file)
{
	char *header;
	size_t size;
	FILE *memory = checked(open_memstream(&header, &size));

	print_header(capture, memory);
	if (fclose(memory))
		die("out of memory");
	*writer = (struct writer) { .file = file };
	writer_add(writer, header, size);
	free(header);
}

void writer_finish(struct writer *writer)
{
	uint32_t checksum = htole32(writer->checksum);

	fwrite(&checksum, sizeof(checksum), 1, writer->file);
}

static bool is_name(const char *text)
{
	return *text && strlen(text) < PHI_MAX_EVENT_TEXT && !text[strspn(text, NAME_CHARACTERS)];
}

static bool parse_stream(struct stream *stream, json_t *description)
{
	json_int_t records;
	json_t *columns;

	if (json_unpack(description, "{s:i, s:s, s:I, s:o}", "cpu", &stream->cpu,
			"ended", &stream->ended, "records", &records, "columns", &columns) ||
	    !is_name(stream->ended))
		return false;
	stream->nr_records = records;
	stream->nr_columns = json_array_size(columns);
	if (!stream->nr_columns || stream->nr_columns > PHI_CAPTURE_MAX_EVENTS ||
	    stream->nr_records > PHI_CAPTURE_MAX_BYTES)
		return false;

	stream->columns = allocate(stream->nr_columns, sizeof(*stream->columns));
	for (size_t i = 0; i < stream->nr_columns; i++) {
		struct column *column = &stream->columns[i];

		column->name = "";
		if (json_unpack(json_array_get(columns, i), "{s:s, s:s, s?s}", "pmu", &column->pmu,
				"event", &column->event, "name", &column->name) ||
		    !is_name(column->pmu) || !is_name(column->event) ||
		    strlen(column->name) >= PHI_MAX_EVENT_TEXT)
			return false;
	}
	return true;
}

static bool parse_header(struct capture *capture)
{
	json_int_t tsc_khz, start_tsc, period_ns, duration_ns;
	size_t columns = 0;
	json_t *streams;

	if (json_unpack(capture->header, "{s:s, s:s, s:s, s:I, s:I, s:I, s:I, s:o}",
			"host", &capture->host, "kernel", &capture->kernel, "date", &capture->date,
			"tsc_khz", &tsc_khz, "start_tsc", &start_tsc, "period_ns", &period_ns,
			"duration_ns", &duration_ns, "streams", &streams) ||
	    tsc_khz <= 0 || period_ns <= 0 || duration_ns <= 0 || !json_array_size(streams))
		return false;
	capture->tsc_khz = tsc_khz;
	capture->start_tsc = start_tsc;
	capture->period_ns = period_ns;
	capture->duration_ns = duration_ns;

	capture->nr_streams = json_array_size(streams);
	capture->streams = allocate(capture->nr_streams, sizeof(*capture->streams));
	for_each_stream(stream, capture) {
		if (!parse_stream(stream, json_array_get(streams, stream - capture->streams)))
			return false;
		columns += stream->nr_columns;
	}
	return columns <= PHI_CAPTURE_MAX_EVENTS;
}

static const char *load_header(struct capture *capture)
{
	static char line[MAX_HEADER_BYTES];
	char *end;
	long version;

	if (!fgets(line, sizeof(line), capture->file) || strncmp(line, MAGIC, strlen(MAGIC)))
		return ferror(capture->file) ? PROBLEM("cannot be read: %m") : "is not a capture";
	version = strtol(line + strlen(MAGIC), &end, 10);
	if (*end == '\r')
		return "was copied as text, which has damaged it";
	if (*end && (version < 1 || version > FORMAT_VERSION))
		return PROBLEM("is a capture of version %ld; this phipmu reads versions 1 to %d",
			       version, FORMAT_VERSION);
	capture->version = version;

	if (!fgets(line, sizeof(line), capture->file) || feof(capture->file))
		return "is cut off in its header";
	capture->header = json_loads(line, 0, NULL);
	return capture->header && parse_header(capture) ? NULL : "has a damaged header";
}

static const char *locate_records(struct capture *capture)
{
	off_t expected = ftello(capture->file), actual;

	if (expected < 0 || fseeko(capture->file, 0, SEEK_END))
		return "is a pipe; a report reads its file more than once";
	actual = ftello(capture->file);
	for_each_stream(stream, capture) {
		stream->offset = expected;
		expected += stream->nr_records * record_bytes(stream);
	}
	if (capture->version >= FIRST_WITH_CHECKSUM)
		expected += sizeof(uint32_t);
	if (actual != expected)
		return PROBLEM("is %s: it has %lld bytes, and should have %lld",
			       actual < expected ? "cut off" : "too long",
			       (long long)actual, (long long)expected);
	return NULL;
}

/* The file is at its end. */
static const char *check_sum(const struct capture *capture)
{
	static unsigned char block[1 << 16];
	uint32_t checksum = 0, stored;
	off_t left = ftello(capture->file) - sizeof(stored);

	if (capture->version < FIRST_WITH_CHECKSUM)
		return NULL;
	rewind(capture->file);
	while (left) {
		size_t size = left < (off_t)sizeof(block) ? (size_t)left : sizeof(block);

		if (!fread(block, size, 1, capture->file))
			break;
		checksum = crc32(checksum, block, size);
		left -= size;
	}
	if (left || !fread(&stored, sizeof(stored), 1, capture->file))
		return "cannot be read to its end";
	return checksum == le32toh(stored) ? NULL : "is damaged: its checksum does not match";
}

/* Now, so that a report is never refused half-way. */
static const char *check_clock(const struct capture *capture)
{
	struct interval interval;
	struct reader reader;

	for_each_stream(stream, capture) {
		for (reader_start(&reader, capture, stream); reader_next(&reader, &interval);) {
			if (interval.length_ns <= 0)
				return PROBLEM("is damaged: time runs backwards on CPU %d", stream->cpu);
		}
	}
	return NULL;
}

const char *capture_load(struct capture *capture, const char *path, FILE *file)
{
	*capture = (struct capture) { .path = path, .file = file };
	return load_header(capture) ?: locate_records(capture) ?: check_sum(capture) ?:
	       check_clock(capture);
}

void capture_open(struct capture *capture, const char *path)
{
	FILE *file = fopen(path, "re");
	const char *wrong;

	if (!file)
		die("cannot read %s: %m", path);
	wrong = capture_load(capture, path, file);
	if (wrong)
		die("%s %s", path, wrong);
}

bool is_capture(const char *path)
{
	char start[sizeof(MAGIC)] = "";
	FILE *file = fopen(path, "re");
	bool matches = file && fgets(start, sizeof(start), file) && !strcmp(start, MAGIC);

	if (file)
		fclose(file);
	return matches;
}

void capture_close(struct capture *capture)
{
	for (size_t i = 0; i < capture->nr_streams; i++)
		free(capture->streams[i].columns);
	free(capture->streams);
	json_decref(capture->header);
	fclose(capture->file);
}

static bool read_record(struct reader *reader, uint64_t *record)
{
	if (reader->records_read == reader->stream->nr_records)
		return false;
	if (fread(record, record_bytes(reader->stream), 1, reader->capture->file) != 1)
		die("cannot read %s to its end", reader->capture->path);
	reader->records_read++;
	return true;
}

void reader_start(struct reader *reader, const struct capture *capture,
		  const struct stream *stream)
{
	*reader = (struct reader) { .capture = capture, .stream = stream };
	if (fseeko(capture->file, stream->offset, SEEK_SET))
		die("cannot read %s: %m", capture->path);
	read_record(reader, reader->previous);
}

static double nanoseconds(const struct capture *capture, uint64_t from_tsc, uint64_t to_tsc)
{
	return (int64_t)(to_tsc - from_tsc) * 1e6 / capture->tsc_khz;
}

bool reader_next(struct reader *reader, struct interval *interval)
{
	const struct capture *capture = reader->capture;
	uint64_t record[ARRAY_SIZE(reader->previous)], *before = reader->previous;

	if (!read_record(reader, record))
		return false;
	interval->start_ns = nanoseconds(capture, capture->start_tsc, le64toh(before[0]));
	interval->length_ns = nanoseconds(capture, le64toh(before[0]), le64toh(record[0]));
	for (size_t i = 1; i <= reader->stream->nr_columns; i++)
		interval->counts[i - 1] = (le64toh(record[i]) - le64toh(before[i])) & COUNTER_MASK;
	memcpy(before, record, record_bytes(reader->stream));
	return true;
}
