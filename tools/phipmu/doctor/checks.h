/* SPDX-License-Identifier: GPL-2.0 */
/* The checks, by file. main.c has their order. */
#ifndef PHIPMU_DOCTOR_CHECKS_H
#define PHIPMU_DOCTOR_CHECKS_H

#include "findings.h"
#include "trial.h"

/* text.c: parses the events, and adds to doctor->needs. */
void check_texts(struct doctor *doctor, const struct request *request);

/* command.c. The first returns how many targets are to be tried; the second changes leaders. */
#define MAX_TARGETS 64
int check_targets(struct doctor *doctor, const struct request *request,
		  struct target targets[MAX_TARGETS]);
void check_groups(struct doctor *doctor, const struct request *request);

/* event.c, which begins with those two. */
void check_events(struct doctor *doctor, const struct request *request);

/* system.c */
void check_chip(struct doctor *doctor);
void check_permission(struct doctor *doctor);
void check_limits(struct doctor *doctor, const struct request *request);

/* users.c, then registers.c: who else has counters. They must come before any check that counts. */
void check_other_users(struct doctor *doctor);
void check_registers(struct doctor *doctor);

/* core.c */
void check_core(struct doctor *doctor);

/* uncore.c */
void check_uncore(struct doctor *doctor);

#endif
