// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/machine.h"
#include "roofline.h"

#define MOST_RATE 1e6

const char *const roof_names[] = { "compute", "ddr", "mcdram", "memory", NULL };

/* The first of a chip also stands in for the parts that are not listed. */
static const struct part {
	enum phi_chip chip;
	const char *name;
	double peak, stream;		/* in double precision; from MCDRAM or a card's memory */
} parts[] = {
	{ PHI_KNL, "7250", 3046, 475 },
	{ PHI_KNL, "7210", 2662, 449 },
	{ PHI_KNL, "7290", 3456, 469 },
	{ PHI_KNC, "SE10P", 1074, 175 },
};

#define DDR_STREAM	88
#define DDR_PART	"7250"

void roofs_take(struct roofline *roofline, const char *typed)
{
	char *name = text_printf("%s", typed), *value = strchr(name, '='), *end = NULL;
	double rate = value ? strtod(value + 1, &end) : 0;
	struct roof *roof;

	if (!(rate > 0 && rate <= MOST_RATE) || *phi_trim(end))
		usage_error("--roof cannot be '%s'; give NAME=RATE in GFLOP/s or GB/s, as in ddr=85", typed);
	*value = '\0';
	roof = &roofline->roofs[parse_choice("the name in --roof", name, roof_names)];
	free(roof->origin);
	*roof = (struct roof) { rate, text_printf("given with --roof") };
	free(name);
}

static const struct part *find_part(enum phi_chip chip)
{
	const struct part *found = NULL;

	for (const struct part *part = parts; part < parts + ARRAY_SIZE(parts); part++) {
		char *model = text_printf("^model name.*%s", part->name);

		if (part->chip == chip && (!found || phi_file_matches("/proc/cpuinfo", model)))
			found = part;
		free(model);
	}
	return found;
}

static int count_cores(void)
{
	int cpus[PHI_MAX_CPUS], cores = 0;
	bool seen[PHI_MAX_CPUS] = { false };

	for (int i = machine_online_cpus(cpus); i--;) {
		int core = phi_core_of(cpus[i]);

		cores += core < 0 || !seen[core];
		if (core >= 0)
			seen[core] = true;
	}
	return cores;
}

/* Knights Landing has two vector units, and Knights Mill one for double precision. */
static struct roof compute_roof(const struct roofline *roofline, const struct part *part)
{
	const struct phi_processor *processor = machine_processor();
	bool has_one_unit = processor->chip == PHI_KNC ||
			    (!roofline->is_single && strcmp(processor->name, phi_chip_name(PHI_KNL)));
	int width = roofline->is_single ? 2 : 1, per_cycle = (has_one_unit ? 16 : 32) * width, cores;
	double clock;

	if (processor->chip != roofline->chip)
		return (struct roof) { width * part->peak, text_printf("peak of a %s", part->name) };
	cores = count_cores();
	clock = phi_ticks_per_second() / 1e9;
	return (struct roof) {
		cores * clock * per_cycle,
		text_printf("peak: %d cores x %.2f GHz x %d a cycle", cores, clock, per_cycle),
	};
}

static void publish(struct roof *roof, double rate, const char *part)
{
	if (!roof->rate)
		*roof = (struct roof) { rate, text_printf("published STREAM of a %s", part) };
}

void roofs_complete(struct roofline *roofline)
{
	const struct part *part = find_part(roofline->chip);
	struct roof *roofs = roofline->roofs;
	bool is_card = roofline->chip == PHI_KNC;

	if (is_card ? roofs[ROOF_DDR].rate || roofs[ROOF_MCDRAM].rate : roofs[ROOF_MEMORY].rate)
		usage_error("%s has the roofs compute, %s", phi_chip_name(roofline->chip),
			    is_card ? "and memory" : "ddr and mcdram");
	if (!roofs[ROOF_COMPUTE].rate)
		roofs[ROOF_COMPUTE] = compute_roof(roofline, part);
	publish(&roofs[is_card ? ROOF_MEMORY : ROOF_MCDRAM], part->stream, part->name);
	if (!is_card)
		publish(&roofs[ROOF_DDR], DDR_STREAM, DDR_PART);
}
