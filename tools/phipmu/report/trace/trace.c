// SPDX-License-Identifier: GPL-2.0
#include "trace.h"

void trace_begin_event(const struct source *source, char phase)
{
	static bool has_begun;

	printf("%s\n{\"ph\":\"%c\",\"pid\":%d,", has_begun ? "," : "", phase, source->pid);
	has_begun = true;
}

void trace_name_process(const struct source *source, const char *name)
{
	trace_begin_event(source, 'M');
	fputs("\"name\":\"process_name\",\"args\":{\"name\":", stdout);
	phi_print_json_text(stdout, name);
	fputs("}}", stdout);
}
