// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "common/cli.h"
#include "request.h"

void add_events(struct request *request, const char *text, bool from_libpfm)
{
	int first = request->list.size;

	if (phi_list_add(&request->list, text) && !request->list_error)
		request->list_error = text_printf("%s", phipmu_error());
	if (request->list.size > MAX_EVENTS)
		usage_error("give at most %d events", MAX_EVENTS);
	request->asked = grow(request->asked, request->list.size + 1, sizeof(*request->asked));
	for (int i = first; i < request->list.size; i++)
		request->asked[i] = (struct asked) {
			.typed = request->list.entries[i].typed,
			.leader = request->list.entries[i].leader,
			.from_libpfm = from_libpfm,
		};
}

void free_request(struct request *request)
{
	phi_list_free(&request->list);
	free(request->asked);
	free(request->list_error);
}
