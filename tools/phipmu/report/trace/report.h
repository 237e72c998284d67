/* SPDX-License-Identifier: GPL-2.0 */
/* phipmu report --format perfetto. */
#ifndef PHIPMU_REPORT_TRACE_REPORT_H
#define PHIPMU_REPORT_TRACE_REPORT_H

#define TRACE_FORMAT "perfetto"

extern const char trace_report_help[];

int trace_report_main(int argc, char **argv);

#endif
