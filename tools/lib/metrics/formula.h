/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Arithmetic on the counts of events. */
#ifndef PHI_METRICS_FORMULA_H
#define PHI_METRICS_FORMULA_H

#include "base/base.h"

#define PHI_MAX_STEPS 2048

enum phi_operation {
	PHI_NUMBER, PHI_EVENT, PHI_SECONDS, PHI_HERTZ,
	PHI_ADD, PHI_SUBTRACT, PHI_MULTIPLY, PHI_DIVIDE, PHI_MIN, PHI_MAX,
};

/* The first four operations push a value, and the others make one of the last two. */
struct phi_step {
	enum phi_operation operation;
	bool in_total;		/* the event's total, also in the value of one box or CPU */
	int event;
	double number;
};

struct phi_formula {
	struct phi_step *steps;
	int size;
};

#define phi_for_each_step(step, formula)				\
	for (const struct phi_step *step = (formula)->steps;		\
	     step < (formula)->steps + (formula)->size; step++)

/* Appends the steps that @name stands for. Returns 0, or an error that it has recorded. */
typedef int phi_resolver(const void *context, const char *name, struct phi_formula *formula);

/* Also after an error, the caller frees formula->steps. */
int phi_formula_parse(struct phi_formula *formula, const char *text, phi_resolver *resolve,
		      const void *context);
int phi_formula_append(struct phi_formula *formula, const struct phi_step *steps, int count);

/* @fetch gives the value of an event, the time or the clock. Dividing by 0 gives NAN. */
double phi_formula_run(const struct phi_formula *formula,
		       double (*fetch)(const struct phi_step *step, void *context), void *context);

#endif
