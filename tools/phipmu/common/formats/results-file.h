/* SPDX-License-Identifier: GPL-2.0 */
/* What "phipmu stat" or a program's regions wrote as JSON or CSV, with its intervals summed. */
#ifndef PHIPMU_COMMON_FORMATS_RESULTS_FILE_H
#define PHIPMU_COMMON_FORMATS_RESULTS_FILE_H

#include "metrics/metrics.h"

#define MAX_FIGURES	1000000
#define TOTAL_BOX	"total"

/* Every region, and a run of stat, has figures of its own in no group. */
#define SECONDS_METRIC	"seconds"
#define CALLS_METRIC	"calls"

struct figure_name {
	const char *region;		/* "" from stat */
	const char *group, *metric, *box;
};

/* One metric of one rank. */
struct figure {
	struct figure_name name;
	int rank;			/* or -1 */
	const char *host;
	const struct phi_quantity *quantity;
	enum phi_kind kind;
	bool is_scaled;
	double value;			/* NAN if it was never counted */
	double seconds;

	double counted_seconds, last_time;
};

struct results {
	struct figure **at;		/* in the order of the file */
	size_t size;
	void *index;
};

#define for_each_figure(each, results) \
	for (struct figure **next_ = (results)->at, *each; \
	     next_ < (results)->at + (results)->size && (each = *next_); next_++)

/* By its first bytes. It leaves a pipe alone. */
bool is_results_file(const char *path);

/* Dies on an error. Of regions it takes the sum of all threads. */
void results_load(struct results *results, const char *path);
void results_free(struct results *results);

int compare_figure_names(const struct figure_name *one, const struct figure_name *other);
struct figure_name copy_figure_name(const struct figure_name *name);
void free_figure_name(struct figure_name *name);

#endif
