// SPDX-License-Identifier: GPL-2.0
/* phipmu doctor: why counting does or will not work. */
#include <stdlib.h>

#include "arguments.h"
#include "checks.h"
#include "common/cli.h"

static void examine(struct doctor *doctor, const struct request *request)
{
	check_chip(doctor);
	if (!doctor->chip)
		return;
	doctor->has_events = request->list.size || request->list_error;
	if (!doctor->has_events) {
		doctor->needs = doctor->chip == PHI_KNL ? ~0ULL : NEEDS_CORE;
		doctor->units = ~0ULL;
	}
	check_texts(doctor, request);
	if (!doctor->needs)
		return;

	check_permission(doctor);
	check_other_users(doctor);
	check_registers(doctor);
	if (doctor->needs & NEEDS_CORE)
		check_core(doctor);
	if (doctor->needs & NEEDS_UNCORE)
		check_uncore(doctor);
	check_limits(doctor, request);
	check_events(doctor, request);
}

int doctor_main(int argc, char **argv)
{
	struct doctor doctor = { .findings = json_array() };
	struct request request = { .asked = NULL };

	parse_request(argc, argv, &request);
	examine(&doctor, &request);
	if (request.as_json)
		print_findings_json(&doctor);
	else
		print_findings(&doctor);
	json_decref(doctor.findings);
	free_request(&request);
	return doctor.worst == VERDICT_FAIL ? EXIT_FAILURE : EXIT_SUCCESS;
}
