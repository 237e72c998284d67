// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/formats/perf-data.h"
#include "samples.h"

/* The kernel records no more than 127 callers by default. */
#define MAX_DEPTH		512

/* What perf exits with after an option that it does not know. */
#define PERF_USAGE_STATUS	129

/* A sample takes several lines of perf's output, into which it points. */
struct reader {
	struct sample sample;
	struct frame frames[MAX_DEPTH];
	struct words lines;
};

/*
 * perf starts addr2line even for a module that is not there, then complains of
 * each of its samples, and dies writing to it. Its other messages have come
 * from the reading that found the modules.
 */
#define SURVIVE_ADDR2LINE	"trap '' PIPE; exec \"$@\" 2>/dev/null"

static struct producer start_perf(const struct recording *recording, const char *const *arguments,
				  const char *const *more, bool needs_lines)
{
	struct words command = {};
	struct producer perf;

	if (needs_lines)
		words_add(&command, "sh", "-c", SURVIVE_ADDR2LINE, "sh");
	/* The user's settings would change the text that we parse. */
	words_add(&command, "env", "PERF_CONFIG=/dev/null", "DEBUGINFOD_URLS=", "perf");
	words_extend(&command, arguments);
	words_extend(&command, more);
	words_add(&command, "--force", "--input", recording->path);
	perf = producer_start(command.word, INHERIT);
	free(command.word);
	return perf;
}

static void finish_perf(const struct recording *recording, struct producer perf)
{
	int status = producer_finish(perf);

	if (status == EXIT_NOT_FOUND)
		die("a report needs perf on this host; install it");
	if (status == PERF_USAGE_STATUS)
		die("this host's perf is too old for a report, which needs that of CentOS 7.2 at least; %s is not at fault",
		    recording->path);
	if (status)
		die("this host's perf cannot read %s, although it is complete; if a newer perf recorded it, report on a newer host",
		    recording->path);
}

/* To be freed. */
static char *next_line(struct producer perf)
{
	char *line = NULL;
	size_t size;

	if (getline(&line, &size, perf.output) < 0) {
		free(line);
		return NULL;
	}
	line[strcspn(line, "\n")] = '\0';
	return line;
}

/* CentOS 7.2's perf has neither of these options, and 7.3's only the first. */
static void find_options(struct recording *recording)
{
	struct producer help = producer_start(WORDS("sh", "-c", "perf script -h 2>&1"), INHERIT);
	char *line;

	for (; (line = next_line(help)); free(line)) {
		if (strstr(line, "--full-source-path"))
			recording->full_paths = "--full-source-path";
		if (strstr(line, "--inline"))
			recording->no_inline = "--no-inline";
	}
	producer_finish(help);
}

static void add_event(struct recording *recording, char *name, uint64_t period)
{
	struct words *events = &recording->events;
	size_t i = 0;

	while (i < events->count && strcmp(events->word[i], name))
		i++;
	if (i == MAX_EVENTS)
		die("%s has too many events; a report takes %d", recording->path, MAX_EVENTS);
	if (!period || (recording->copies[i] && period != recording->periods[i]))
		recording->periods_vary = true;
	recording->periods[i] = period;
	if (recording->copies[i]++)
		free(name);
	else
		words_add(events, name);
}

void recording_open(struct recording *recording, const char *path)
{
	struct producer perf;
	size_t listed = 0;
	char *name;

	*recording = (struct recording){ .path = path };
	find_options(recording);
	perf = start_perf(recording, WORDS("evlist"), NULL, false);
	while ((name = next_line(perf))) {
		listed += *name != '#';
		/* A dummy event only carries perf's own records. */
		if (*name == '#' || !strncmp(name, "dummy", strlen("dummy")))
			free(name);
		else
			add_event(recording, name, perf_data_fixed_period(path, listed - 1));
	}
	finish_perf(recording, perf);
	if (!recording->events.count)
		die("%s has no events", path);
}

/* "ADDRESS FUNCTION (MODULE)", where both names may hold spaces and parentheses. */
static void parse_frame(struct reader *reader, char *text)
{
	char *function, *module;

	strtoull(text, &function, 16);
	if (function == text || reader->sample.depth == MAX_DEPTH)
		return;
	module = strstr(function, " (/") ?: strstr(function, " ([") ?: strstr(function, " (");
	if (!module)
		return;
	*module = '\0';
	module += strlen(" (");
	if (*module && module[strlen(module) - 1] == ')')
		module[strlen(module) - 1] = '\0';
	reader->frames[reader->sample.depth++] = (struct frame){ phi_trim(function), module };
}

/* " PID/TID [PERIOD] ". Returns its length, or 0 for other text. */
static int parse_numbers(const struct recording *recording, const char *text, struct sample *head)
{
	int length = 0;

	if (recording->periods_vary)
		sscanf(text, "%d/%d %" SCNu64 " %n", &head->pid, &head->tid, &head->period, &length);
	else
		sscanf(text, "%d/%d %n", &head->pid, &head->tid, &length);
	return length;
}

/* "COMMAND PID/TID [PERIOD] EVENT: ". Returns the rest, or NULL for another kind of line. */
static char *parse_head(const struct recording *recording, char *line, struct sample *head)
{
	const struct words *events = &recording->events;
	const char *stranger = NULL;

	for (char *space = strchr(line, ' '); space; space = strchr(space + 1, ' ')) {
		int length = space[1] == ' ' ? 0 : parse_numbers(recording, space, head);

		if (!length)
			continue;
		stranger = space + length;
		for (head->event = 0; head->event < events->count; head->event++) {
			size_t name_length = strlen(events->word[head->event]);
			char *name = space + length;

			if (!strncmp(name, events->word[head->event], name_length) &&
			    !strncmp(name + name_length, ": ", strlen(": "))) {
				*space = '\0';
				head->command = phi_trim(line);
				if (!recording->periods_vary)
					head->period = recording->periods[head->event];
				return name + name_length + strlen(": ");
			}
		}
	}
	if (stranger)
		die("perf has samples of '%.*s', but lists no such event; record to a file, not a pipe",
		    (int)(strchrnul(stranger, ' ') - stranger) - 1, stranger);
	return NULL;
}

static void deliver(struct reader *reader, void (*visit)(const struct sample *, void *),
		    void *context)
{
	if (reader->sample.command) {
		if (!reader->sample.depth)
			reader->frames[reader->sample.depth++] = (struct frame){ UNKNOWN, UNKNOWN };
		visit(&reader->sample, context);
	}
	while (reader->lines.count)
		free((char *)reader->lines.word[--reader->lines.count]);
}

/* perf gives a module and an address, or "??:0", where it finds no line. */
static const char *parse_source_line(char *text)
{
	const char *number = strrchr(text, ':');

	return number && atoi(number + 1) > 0 ? phi_trim(text) : NULL;
}

void recording_read(const struct recording *recording, enum sample_detail detail,
		    void (*visit)(const struct sample *sample, void *context), void *context)
{
	char *fields = text_printf("--fields=comm,pid,tid,event,ip,sym,dso%s%s",
				   recording->periods_vary ? ",period" : "",
				   detail == SAMPLE_LINE ? ",srcline" : "");
	const char *const *arguments[] = {
		[SAMPLE_PLACE] = WORDS("script", fields, "--hide-call-graph"),
		[SAMPLE_LINE] = WORDS("script", fields, "--hide-call-graph", recording->full_paths),
		[SAMPLE_CALLERS] = WORDS("script", fields, recording->no_inline),
	};
	struct producer perf = start_perf(recording, arguments[detail],
					  recording->symbol_options.word, detail == SAMPLE_LINE);
	struct reader reader = {};
	char *line;

	while ((line = next_line(perf))) {
		struct sample head = { .frames = reader.frames };
		char *rest = *line == '\t' ? NULL : parse_head(recording, line, &head);

		if (rest) {
			deliver(&reader, visit, context);
			reader.sample = head;
			parse_frame(&reader, rest);
		} else if (*line == '\t') {
			parse_frame(&reader, line);
		} else if (*line == ' ' && detail == SAMPLE_LINE) {
			reader.sample.line = parse_source_line(line);
		}
		words_add(&reader.lines, line);
	}
	deliver(&reader, visit, context);
	free(reader.lines.word);
	free(fields);
	finish_perf(recording, perf);
}

void recording_read_build_ids(const struct recording *recording,
			      void (*visit)(const char *module, const char *build_id))
{
	struct producer perf = start_perf(recording, WORDS("buildid-list"), NULL, false);
	char *line;

	for (; (line = next_line(perf)); free(line)) {
		char *space = strchr(line, ' ');

		if (space && space != line) {
			*space = '\0';
			visit(phi_trim(space + 1), line);
		}
	}
	finish_perf(recording, perf);
}
