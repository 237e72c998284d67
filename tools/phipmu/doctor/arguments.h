/* SPDX-License-Identifier: GPL-2.0 */
/* doctor's own command line. */
#ifndef PHIPMU_DOCTOR_ARGUMENTS_H
#define PHIPMU_DOCTOR_ARGUMENTS_H

#include "request.h"

void parse_request(int argc, char **argv, struct request *request);

#endif
