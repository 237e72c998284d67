/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* LIKWID's group files and event sets. */
#ifndef PHI_METRICS_LIKWID_H
#define PHI_METRICS_LIKWID_H

#include "group.h"

/* Both take @text apart. The second is such as "INSTR_RETIRED_ANY:FIXC0,MC_CAS_READS:MBOX0C0". */
int phi_parse_likwid_file(struct phi_group *group, char *text, const char *file);
int phi_parse_likwid_set(struct phi_group *group, char *text);

#endif
