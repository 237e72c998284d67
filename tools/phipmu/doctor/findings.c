// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <sys/utsname.h>

#include "common/output.h"
#include "findings.h"

static const char *const verdict_names[] = { "ok", "skip", "warn", "fail" };

void finding(struct doctor *doctor, enum verdict verdict, const char *check, const char *fix,
	     const char *format, ...)
{
	char message[1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	json_array_append_new(doctor->findings, json_pack("{ss,ss,so,so}",
		"check", check, "status", verdict_names[verdict], "message", json_text(message),
		"fix", fix ? json_text(fix) : json_null()));
	if (verdict > doctor->worst && verdict != VERDICT_SKIP)
		doctor->worst = verdict;
}

void print_findings(const struct doctor *doctor)
{
	json_t *item;
	size_t i;

	json_array_foreach(doctor->findings, i, item) {
		const char *status, *check, *message;
		json_t *fix;

		json_unpack(item, "{ss,ss,ss,so}", "status", &status, "check", &check,
			    "message", &message, "fix", &fix);
		printf("%-4s  %-15s  %s\n", status, check, message);
		if (json_is_string(fix))
			printf("%21s  %s\n", "fix:", json_string_value(fix));
	}
}

void print_findings_json(const struct doctor *doctor)
{
	struct utsname system;

	uname(&system);
	json_print(stdout, json_pack("{so,so,ss,ss,sO}",
		"host", json_text(system.nodename), "kernel", json_text(system.release),
		"chip", phi_chip_id(doctor->chip), "status", verdict_names[doctor->worst],
		"checks", doctor->findings));
}
