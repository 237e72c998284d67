// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdio.h>

#include "error.h"

/* Small, because a library that is loaded late has little room for each thread's data. */
static __thread char subject[160], hint[PHI_MAX_HINT];
static __thread struct phi_error last = { .subject = "", .hint = "", .owner = "" };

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
	last.owner = error->owner ?: "";
	return -error->errno_value;
}
