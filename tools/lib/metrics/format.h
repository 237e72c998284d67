/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A metric's value for people to read. */
#ifndef PHI_METRICS_FORMAT_H
#define PHI_METRICS_FORMAT_H

#include "evaluate.h"

#define PHI_MAX_VALUE_TEXT 48

static inline bool phi_is_scaled(const struct phi_amount *amount)
{
	return amount->counted && amount->counted < 1;
}

/* Such as "<=~1200": an upper bound, from events that took turns. */
void phi_format_value(const struct phi_metric *metric, const struct phi_amount *amount,
		      char text[PHI_MAX_VALUE_TEXT]);

/* In the rate_unit of its quantity, which is not added. Empty if there is no rate to show. */
void phi_format_rate(const struct phi_metric *metric, const struct phi_amount *amount,
		     double seconds, char text[PHI_MAX_VALUE_TEXT]);

/* NAN if the quantity has none. */
double phi_per_second(const struct phi_metric *metric, const struct phi_amount *amount,
		      double seconds);

#endif
