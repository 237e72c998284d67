// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "common/picture.h"
#include "roofline.h"

#define WIDTH_PIXELS	900
#define HEIGHT_PIXELS	680
/* Around the points and the ridges, as a factor. */
#define MARGIN		4

static const char *const colours[ROOFS] = { "#404040", "#0072b2", "#d55e00", "#0072b2" };

static void set_ranges(const struct roofline *roofline, FILE *script)
{
	double peak = roofline->roofs[ROOF_COMPUTE].rate;
	double left = INFINITY, right = 0, bottom = peak, top = peak;

	for (enum roof_kind kind = ROOF_DDR; kind < ROOFS; kind++) {
		if (!roofline->roofs[kind].rate)
			continue;
		left = fmin(left, peak / roofline->roofs[kind].rate / MARGIN);
		right = fmax(right, peak / roofline->roofs[kind].rate);
	}
	for_each_point(point, roofline) {
		left = fmin(left, point->flops / point->bytes);
		right = fmax(right, point->flops / point->bytes);
		bottom = fmin(bottom, point->flops);
		top = fmax(top, point->flops);
	}
	fprintf(script, "set xrange [%g:%g]\nset yrange [%g:%g]\n", left / MARGIN, right * MARGIN,
		bottom / MARGIN, top * MARGIN);
}

static void put_roof(const struct roofline *roofline, enum roof_kind kind, FILE *script)
{
	const struct roof *roof = &roofline->roofs[kind];
	double peak = roofline->roofs[ROOF_COMPUTE].rate;

	if (kind == ROOF_COMPUTE)
		fprintf(script, "plot %e", peak);
	else
		fprintf(script, ", (x * %e <= %e ? x * %e : NaN)", roof->rate, peak, roof->rate);
	fprintf(script, " linewidth 2 linecolor '%s' title \"%s %.6g %s, %s\"", colours[kind],
		roof_names[kind], roof->rate, roof_unit(kind), roof->origin);
}

void roofline_draw(const struct roofline *roofline, FILE *out)
{
	FILE *script = gnuplot_begin(WIDTH_PIXELS, HEIGHT_PIXELS);

	set_ranges(roofline, script);
	fprintf(script, "set title \"Roofline in %s precision\\n%s\"\n",
		roofline->is_single ? "single" : "double", points_caveat(roofline));
	fputs("set logscale xy\nset grid\nset samples 1000\nset key below left vertical Left reverse height 1\n"
	      "set xlabel 'operations for each byte of the memory that has the colour'\n"
	      "set ylabel 'GFLOP/s'\n", script);
	for_each_point(point, roofline) {
		fputs("set label \"", script);
		gnuplot_text(script, point->name, false);
		fprintf(script, "\" at %g,%g front offset 0.7,0 point pointtype 7 linecolor '%s'\n",
			point->flops / point->bytes, point->flops, colours[point->memory]);
	}
	for (enum roof_kind kind = 0; kind < ROOFS; kind++) {
		if (roofline->roofs[kind].rate)
			put_roof(roofline, kind, script);
	}
	fputc('\n', script);
	gnuplot_draw(script, out);
}
