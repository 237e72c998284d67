/* SPDX-License-Identifier: GPL-2.0 */
/* Jansson, with what the 2.4 of early CentOS 7 lacks. */
#ifndef PHIPMU_COMMON_JSON_H
#define PHIPMU_COMMON_JSON_H

#include <jansson.h>

#ifndef json_array_foreach
#define json_array_foreach(array, index, value) \
	for ((index) = 0; ((value) = json_array_get(array, index)); (index)++)
#endif

/* A number then has all 17 digits. */
#ifndef JSON_REAL_PRECISION
#define JSON_REAL_PRECISION(digits) 0
#endif

#endif
