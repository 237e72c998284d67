/* SPDX-License-Identifier: GPL-2.0 */
/* phipmu report, for the results of stat and of regions. */
#ifndef PHIPMU_REPORT_RESULTS_REPORT_H
#define PHIPMU_REPORT_RESULTS_REPORT_H

extern const char results_report_help[];

int results_report_main(int argc, char **argv);

#endif
