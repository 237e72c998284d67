// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

bool phi_make_room(void *address_of_array, size_t used, size_t size)
{
	void *array;

	/* It doubles, so it is full at each power of two. */
	if (used & (used - 1))
		return true;
	memcpy(&array, address_of_array, sizeof(array));
	array = realloc(array, (2 * used ?: 1) * size);
	if (!array)
		return !phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "a list");
	memcpy(address_of_array, &array, sizeof(array));
	return true;
}
