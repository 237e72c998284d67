// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "place.h"

/* FNV-1a. */
uint64_t phi_place_hash(const void *bytes, size_t size)
{
	uint64_t hash = 0xcbf29ce484222325;

	for (size_t i = 0; i < size; i++)
		hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
	return hash;
}

int phi_compare_orders(const void *first, const void *second)
{
	const struct phi_order *a = first, *b = second;

	return (a->key > b->key) - (a->key < b->key);
}
