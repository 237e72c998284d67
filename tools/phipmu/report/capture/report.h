/* SPDX-License-Identifier: GPL-2.0 */
/* phipmu report, for a capture. */
#ifndef PHIPMU_REPORT_CAPTURE_REPORT_H
#define PHIPMU_REPORT_CAPTURE_REPORT_H

extern const char capture_report_help[];

int capture_report_main(int argc, char **argv);

#endif
