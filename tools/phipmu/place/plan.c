// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/output.h"
#include "plan.h"

#define MAGIC		"phipmu-plan"
#define FORMAT_VERSION	1
#define MAX_PLAN_KIB	16384
#define MOST_BYTES	0x1p50
/* Sites that do not fit are written as comments, for a person to bring in. */
#define MAX_SPARES	50

static const char units[] = "BKMGT";

bool parse_size(const char *text, uint64_t *bytes)
{
	char *rest;
	double value = strtod(text, &rest);
	const char *unit;

	if (rest == text)
		return false;
	rest += strspn(rest, WHITE_SPACE);
	unit = *rest ? strchr(units + 1, toupper((unsigned char)*rest)) : NULL;
	if (unit) {
		value *= BIT_ULL(10 * (unit - units));
		rest += 1 + (toupper((unsigned char)rest[1]) == 'I');
	}
	if (!(value >= 0 && value <= MOST_BYTES) || !(is_word(rest, "") || is_word(rest, "B")))
		return false;
	*bytes = value;
	return true;
}

static void print_size(FILE *out, uint64_t bytes)
{
	const char *unit = units;

	for (; bytes && bytes % 1024 == 0 && unit[1]; unit++)
		bytes /= 1024;
	fprintf(out, "%" PRIu64 "%c", bytes, *unit);
}

struct origin describe_site(const struct site *site)
{
	if (!site->array)
		return origin_of(&site->stack);
	return (struct origin) {
		text_printf("%s", site->array),
		text_printf("static in %s", phi_file_name(module_of(site->key)->path)),
		text_printf("%s", ""),
	};
}

static void write_site(const struct site *site, FILE *out)
{
	struct origin origin = describe_site(site);
	char *text = text_printf("%s %s%s%s", origin.function, origin.line,
				 *origin.caller ? " from " : "", origin.caller);
	char *comment = printable(text);

	fprintf(out, "%s%s %016" PRIx64 " ", site->placed ? "" : "#", site->array ? "static" : "site",
		site->key);
	if (site->placed && site->placed < site->peak)
		print_size(out, site->placed);
	else
		fputs("all", out);
	if (site->array) {
		fputs(" of ", out);
		print_size(out, site->array_size);
	}
	fprintf(out, "\t# %.1f MiB, %" PRIu64 " samples: %s\n", site->peak / MIB, site->samples.all,
		comment);
	free(comment);
	free(text);
	origin_free(&origin);
}

static void write_modules(const struct site *site, FILE *out)
{
	for (int i = 0; i < PHI_STACK_DEPTH; i++) {
		struct module *module = module_of(site->stack.spots[i]);
		char *path;

		if (!module || !module->build || module->is_in_plan)
			continue;
		module->is_in_plan = true;
		path = printable(module->path);
		fprintf(out, "module %s %s\n", module->build, path);
		free(path);
	}
}

void plan_write(const struct sites *sites, uint64_t budget, FILE *out)
{
	int spares = 0;

	fprintf(out, MAGIC " %d\n# For 'phipmu place --apply'. A site may have all, or a size, in MCDRAM.\n",
		FORMAT_VERSION);
	fputs("budget ", out);
	print_size(out, budget);
	fputc('\n', out);
	for_each_site(site, sites) {
		if (site->placed)
			write_modules(site, out);
	}
	for_each_site(site, sites) {
		if (site->placed || spares++ < MAX_SPARES)
			write_site(site, out);
	}
}

static char *next_word(char **line)
{
	char *word = *line + strspn(*line, WHITE_SPACE), *end = word + strcspn(word, WHITE_SPACE);

	*line = end + !!*end;
	*end = '\0';
	return word;
}

/* These return what is wrong, or NULL. */
static const char *read_order(struct plan *plan, char *line, bool is_static)
{
	char *key = next_word(&line), *of = is_static ? strcasestr(line, "of") : NULL;
	struct phi_order order = { .key = strtoull(key, NULL, 16), .quota.limit = NO_LIMIT };

	if (strlen(key) != 16 || key[strspn(key, HEXADECIMAL_DIGITS)])
		return "a key has 16 hexadecimal digits";
	if (is_static && (!of || !parse_size(of + strlen("of"), &order.array_size) || !order.array_size))
		return "a static array ends with its size, as in 'all of 64M'";
	if (of)
		*of = '\0';
	if (!is_word(line, "all") && !parse_size(line, &order.quota.limit))
		return "after the key comes 'all', or a size such as 512M";
	if (plan->size == MAX_SITES)
		return "that is too many sites";
	*APPEND(plan->orders, plan->size) = order;
	return NULL;
}

static const char *read_line(struct plan *plan, const char *keyword, char *line)
{
	if (is_word(keyword, "module")) {
		struct plan_module *module = APPEND(plan->modules, plan->module_count);

		module->build = next_word(&line);
		module->path = phi_trim(line);
		return *module->path ? NULL : "a module has a build ID and a path";
	}
	line[strcspn(line, "#")] = '\0';
	if (is_word(keyword, "budget"))
		return parse_size(line, &plan->budget) ? NULL : "the budget is a size such as 16G";
	if (is_word(keyword, "site") || is_word(keyword, "static"))
		return read_order(plan, line, is_word(keyword, "static"));
	return "a line begins with budget, module, site or static";
}

static void check_version(const char *path, const char *keyword, char *line)
{
	uint64_t version;

	if (!is_word(keyword, MAGIC) || !phi_parse_number(next_word(&line), &version))
		die("%s is no plan; 'phipmu place -o PLAN' writes one", path);
	if (version != FORMAT_VERSION)
		die("%s has format %" PRIu64 ", which needs a newer phipmu", path, version);
}

void plan_load(struct plan *plan, const char *path)
{
	bool has_version = false;
	char *rest, *line;

	*plan = (struct plan) { .budget = NO_LIMIT };
	if (phi_load_text(path, MAX_PLAN_KIB, &plan->text))
		die("%s", phipmu_error());
	rest = plan->text;
	for (int number = 1; (line = phi_next_line(&rest)); number++) {
		const char *keyword = next_word(&line), *wrong = NULL;

		if (!*keyword || *keyword == '#')
			continue;
		if (has_version)
			wrong = read_line(plan, keyword, line);
		else
			check_version(path, keyword, line);
		if (wrong)
			die("%s:%d: %s", path, number, wrong);
		has_version = true;
	}
	if (!has_version)
		die("%s is empty", path);
	if (plan->size)
		qsort(plan->orders, plan->size, sizeof(*plan->orders), phi_compare_orders);
	for (size_t i = 1; i < plan->size; i++) {
		if (plan->orders[i].key == plan->orders[i - 1].key)
			die("%s names the site %016" PRIx64 " twice", path, plan->orders[i].key);
	}
}
