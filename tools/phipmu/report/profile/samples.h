/* SPDX-License-Identifier: GPL-2.0 */
/* The samples of a perf.data, as the host's perf reads and names them. */
#ifndef PHIPMU_REPORT_PROFILE_SAMPLES_H
#define PHIPMU_REPORT_PROFILE_SAMPLES_H

#include "common/process.h"

#define UNKNOWN			"[unknown]"
#define MAX_EVENTS		64

struct recording {
	const char *path;
	struct words events;
	/* How often each was named to perf, whose output does not tell the copies apart. */
	unsigned int copies[MAX_EVENTS];
	/* What each sample stands for, unless the samples say. Older perfs cannot print it. */
	uint64_t periods[MAX_EVENTS];
	bool periods_vary;
	/* Options that tell perf where the symbols are. */
	struct words symbol_options;
	/* Options of "perf script", or NULL if this host's lacks them. */
	const char *full_paths, *no_inline;
};

struct frame {
	const char *function, *module;
};

struct sample {
	const char *command;
	int pid, tid;
	size_t event;
	uint64_t period;
	/* "file:number", or NULL. */
	const char *line;
	/* The sampled place, and then its callers. */
	struct frame *frames;
	size_t depth;
};

enum sample_detail { SAMPLE_PLACE, SAMPLE_LINE, SAMPLE_CALLERS };

void recording_open(struct recording *recording, const char *path);

/* Calls @visit with each sample, which lasts only until it returns. */
void recording_read(const struct recording *recording, enum sample_detail detail,
		    void (*visit)(const struct sample *sample, void *context), void *context);

/* Calls @visit with each module whose build ID the card's perf noted. */
void recording_read_build_ids(const struct recording *recording,
			      void (*visit)(const char *module, const char *build_id));

#endif
