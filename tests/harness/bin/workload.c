// SPDX-License-Identifier: GPL-2.0
/* The known workloads as a command, for perf and other tools to measure. */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

#define USAGE								\
	"usage: workload loop TURNS\n"					\
	"       workload split TURNS\n"					\
	"       workload [scattered-]read|[scattered-]write ddr|mcdram|any MIB [PASSES]"

/* Many short rounds, so that a sampling period cannot hide either function. */
#define SPLIT_ROUNDS	10

/* no_icf keeps the compiler from folding the two functions into one symbol. */
#define OWN_SYMBOL	__attribute__((__noinline__, __noclone__, __no_icf__))

static OWN_SYMBOL void three_quarters(uint64_t turns)
{
	known_loop(3 * turns);
}

static OWN_SYMBOL void one_quarter(uint64_t turns)
{
	known_loop(turns);
}

static uint64_t parse_count(const char *text)
{
	char *end;
	long long value = strtoll(text, &end, 0);

	if (*end || value <= 0)
		errx(2, "'%s' is not a positive number", text);
	return value;
}

static enum memory_kind memory_named(const char *name)
{
	if (!strcmp(name, "ddr"))
		return DDR;
	if (!strcmp(name, "mcdram"))
		return MCDRAM;
	if (!strcmp(name, "any"))
		return ANY_MEMORY;
	errx(2, "'%s' is not ddr, mcdram or any", name);
}

static void split(uint64_t turns)
{
	uint64_t quarter = turns / (4 * SPLIT_ROUNDS) ?: 1;

	for (int round = 0; round < SPLIT_ROUNDS; round++) {
		three_quarters(quarter);
		one_quarter(quarter);
	}
}

static bool is_stream(const char *kind)
{
	return !strcmp(kind, "read") || !strcmp(kind, "write") ||
	       !strcmp(kind, "scattered-read") || !strcmp(kind, "scattered-write");
}

static void stream(const char *kind, const char *place, size_t bytes, uint64_t passes)
{
	void *memory = memory_in(memory_named(place), bytes);

	if (!memory)
		err(1, "cannot get %zu MiB of %s", bytes / MIB, place);
	while (passes--) {
		if (!strcmp(kind, "read"))
			stream_read(memory, bytes);
		else if (!strcmp(kind, "write"))
			stream_write(memory, bytes);
		else if (!strcmp(kind, "scattered-read"))
			scattered_read(memory, bytes);
		else
			scattered_write(memory, bytes);
	}
}

int main(int argc, char **argv)
{
	if (argc == 3 && !strcmp(argv[1], "loop"))
		known_loop(parse_count(argv[2]));
	else if (argc == 3 && !strcmp(argv[1], "split"))
		split(parse_count(argv[2]));
	else if ((argc == 4 || argc == 5) && is_stream(argv[1]))
		stream(argv[1], argv[2], parse_count(argv[3]) * MIB,
		       argc == 5 ? parse_count(argv[4]) : 1);
	else
		errx(2, USAGE);
	return 0;
}
