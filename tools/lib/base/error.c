// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdio.h>
#include <string.h>

#include "error.h"

/* Small, because a library that is loaded late has little room for each thread's data. */
static __thread char subject[160], hint[PHI_MAX_HINT], place[64];
static __thread struct phi_error last = { .subject = "", .hint = "", .owner = "", .place = "" };

const struct phi_error *phi_last_error(void)
{
	return &last;
}

int phi_record_error(const struct phi_error *error)
{
	snprintf(subject, sizeof(subject), "%s", error->subject ?: "");
	snprintf(hint, sizeof(hint), "%s", error->hint ?: "");
	last = *error;
	last.subject = subject;
	last.hint = hint;
	last.place = "";
	last.owner = error->owner ?: "";
	return -error->errno_value;
}

int phi_locate_error(int error, const char *file, int line)
{
	size_t length = strlen(file), most = sizeof(place) - sizeof("...:999999: ");

	snprintf(place, sizeof(place), "%s%s:%d: ", length > most ? "..." : "",
		 length > most ? file + length - most : file, line);
	last.place = place;
	return error;
}
