// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * sum     = product {("+" | "-") product}
 * product = factor {("*" | "/") factor}
 * factor  = "-" factor | number | name | [function] "(" sum {"," sum} ")"
 */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formula.h"

#define MAX_NESTING	32
#define MAX_NAME	128

struct parser {
	const char *rest;
	struct phi_formula *formula;
	phi_resolver *resolve;
	const void *context;
	int nesting;
};

static int parse_sum(struct parser *parser);

int phi_formula_append(struct phi_formula *formula, const struct phi_step *steps, int count)
{
	if (formula->size + count > PHI_MAX_STEPS)
		return phi_fail(E2BIG, PHI_E_FORMULA_TOO_LONG, .limit = PHI_MAX_STEPS);
	for (int i = 0; i < count; i++) {
		if (!phi_make_room(&formula->steps, formula->size, sizeof(*steps)))
			return -ENOMEM;
		formula->steps[formula->size++] = steps[i];
	}
	return 0;
}

static int emit(struct parser *parser, enum phi_operation operation, double number)
{
	return phi_formula_append(parser->formula,
				  &(struct phi_step) { .operation = operation, .number = number }, 1);
}

/* The next character if it is one of @choices, or else 0. */
static char take(struct parser *parser, const char *choices)
{
	parser->rest += strspn(parser->rest, WHITE_SPACE);
	return *parser->rest && strchr(choices, *parser->rest) ? *parser->rest++ : '\0';
}

static int expected(const struct parser *parser, const char *what)
{
	return phi_fail(EINVAL, *parser->rest ? PHI_E_FORMULA_SYNTAX : PHI_E_FORMULA_CUT_SHORT,
			.subject = parser->rest, .hint = what);
}

static int parse_closing(struct parser *parser)
{
	return take(parser, ")") ? 0 : expected(parser, "an operator or ')'");
}

static int parse_call(struct parser *parser, const char *name)
{
	bool is_min = !strcasecmp(name, "min"), is_total = !strcasecmp(name, "total");
	struct phi_formula *formula = parser->formula;
	int first = formula->size, error;

	if (!is_min && !is_total && strcasecmp(name, "max"))
		return phi_fail(EINVAL, PHI_E_UNKNOWN_FUNCTION, .subject = name);
	error = parse_sum(parser);
	while (!error && !is_total && take(parser, ","))
		error = parse_sum(parser) ?: emit(parser, is_min ? PHI_MIN : PHI_MAX, 0);
	for (int i = first; is_total && i < formula->size; i++)
		formula->steps[i].in_total = true;
	return error ?: parse_closing(parser);
}

static int parse_word(struct parser *parser)
{
	int length = phi_identifier_length(parser->rest);
	char name[MAX_NAME], *end;
	double number;

	if (!length) {
		number = strtod(parser->rest, &end);
		if (end == parser->rest || !isfinite(number))
			return expected(parser, "a number, a name or '('");
		parser->rest = end;
		return emit(parser, PHI_NUMBER, number);
	}
	snprintf(name, sizeof(name), "%.*s", length, parser->rest);
	parser->rest += length;
	return take(parser, "(") ? parse_call(parser, name) :
				   parser->resolve(parser->context, name, parser->formula);
}

static int parse_factor(struct parser *parser)
{
	int error;

	if (++parser->nesting > MAX_NESTING)
		return phi_fail(E2BIG, PHI_E_FORMULA_TOO_DEEP, .limit = MAX_NESTING);
	if (take(parser, "-"))
		error = emit(parser, PHI_NUMBER, 0) ?: parse_factor(parser) ?:
			emit(parser, PHI_SUBTRACT, 0);
	else if (take(parser, "("))
		error = parse_sum(parser) ?: parse_closing(parser);
	else
		error = parse_word(parser);
	parser->nesting--;
	return error;
}

static int parse_product(struct parser *parser)
{
	int error = parse_factor(parser);

	for (char sign; !error && (sign = take(parser, "*/"));)
		error = parse_factor(parser) ?: emit(parser, sign == '*' ? PHI_MULTIPLY : PHI_DIVIDE, 0);
	return error;
}

static int parse_sum(struct parser *parser)
{
	int error = parse_product(parser);

	for (char sign; !error && (sign = take(parser, "+-"));)
		error = parse_product(parser) ?: emit(parser, sign == '+' ? PHI_ADD : PHI_SUBTRACT, 0);
	return error;
}

int phi_formula_parse(struct phi_formula *formula, const char *text, phi_resolver *resolve,
		      const void *context)
{
	struct parser parser = { text, formula, resolve, context, 0 };
	int error = parse_sum(&parser);

	return error ?: *parser.rest ? expected(&parser, "an operator") : 0;
}

static double combine(enum phi_operation operation, double left, double right)
{
	switch (operation) {
	case PHI_ADD:
		return left + right;
	case PHI_SUBTRACT:
		return left - right;
	case PHI_MULTIPLY:
		return left * right;
	case PHI_DIVIDE:
		return right ? left / right : NAN;
	case PHI_MIN:
		return left < right || isnan(left) ? left : right;
	default:
		return left > right || isnan(left) ? left : right;
	}
}

double phi_formula_run(const struct phi_formula *formula,
		       double (*fetch)(const struct phi_step *step, void *context), void *context)
{
	double stack[formula->size / 2 + 1], *top = stack;

	phi_for_each_step(step, formula) {
		if (step->operation == PHI_NUMBER) {
			*top++ = step->number;
		} else if (step->operation < PHI_ADD) {
			*top++ = fetch(step, context);
		} else {
			top--;
			top[-1] = combine(step->operation, top[-1], *top);
		}
	}
	return isfinite(top[-1]) ? top[-1] : NAN;
}
