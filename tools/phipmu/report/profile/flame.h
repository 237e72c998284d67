/* SPDX-License-Identifier: GPL-2.0 */
/* A flame graph, drawn by flamegraph.pl. */
#ifndef PHIPMU_REPORT_PROFILE_FLAME_H
#define PHIPMU_REPORT_PROFILE_FLAME_H

#include "tally.h"

/* The sample's name in the tally, to be freed. */
char *flame_fold_stack(const struct sample *sample);

void flame_draw(const struct tally *stacks, size_t event, const char *event_name);

#endif
