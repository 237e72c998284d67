/* SPDX-License-Identifier: GPL-2.0 */
/* A pasted perf command. */
#ifndef PHIPMU_DOCTOR_PERF_COMMAND_H
#define PHIPMU_DOCTOR_PERF_COMMAND_H

#include "request.h"

/* The index of its first word, which may be a program that starts perf; @argc if there is none. */
int find_perf_command(int argc, char **argv);

/* Takes all that bears on the events, up to the command that perf would run. */
void parse_perf_command(int argc, char **argv, struct request *request);

#endif
