/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Events: their names, their codes, and the chip's rules for them. Nothing here
 * opens one. A function that returns a negative errno value has recorded why.
 */
#ifndef PHI_EVENTS_H
#define PHI_EVENTS_H

#include "codes/unit.h"			/* the PMUs of each chip */
#include "codes/event.h"		/* an event as a code */
#include "codes/offcore.h"		/* which offcore values count */
#include "codes/counters.h"		/* and on which counters */
#include "codes/rules.h"		/* which codes cannot */

#include "names/key.h"			/* what makes two spellings one name */
#include "names/generic.h"		/* "cycles" and its like */
#include "names/offcore-names.h"	/* the parts of an offcore value */
#include "names/catalog.h"		/* every name */

#include "syntax/list.h"		/* from a list to the text of each event */
#include "syntax/terms.h"		/* what stands between its slashes */
#include "syntax/modifier.h"		/* and after them */
#include "syntax/parse.h"		/* from that text to an event */
#include "syntax/describe.h"		/* and back */

#endif
