// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This process as one of many that mpirun or srun has started. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "topology.h"

/* Slurm's come last: under mpirun in a batch job, they are those of the launcher. */
static const char *const rank_variables[] = {
	"OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "ALPS_APP_PE",
	"SLURM_PROCID", NULL
};

static const char *const local_rank_variables[] = {
	"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
	"SLURM_LOCALID", NULL
};

static int first_number(const char *const *variables)
{
	uint64_t number;

	for (; *variables; variables++) {
		if (phi_parse_number(getenv(*variables) ?: "", &number) && number <= INT_MAX)
			return number;
	}
	return -1;
}

int phi_rank(void)
{
	return first_number(rank_variables);
}

bool phi_rank_leads_node(void)
{
	return first_number(local_rank_variables) <= 0;
}

const char *phi_host(void)
{
	static struct utsname system;

	if (!*system.nodename)
		uname(&system);
	return system.nodename;
}

bool phi_pattern_has(const char *pattern, const char *letters)
{
	for (; (pattern = strchr(pattern, '%')) && pattern[1]; pattern += 2) {
		if (strchr(letters, pattern[1]))
			return true;
	}
	return false;
}

char *phi_expand_pattern(const char *pattern)
{
	char *name = NULL;
	size_t size;
	FILE *out;

	if (!phi_pattern_has(pattern, "rhp"))
		return strdup(pattern);
	out = open_memstream(&name, &size);
	if (!out)
		return NULL;
	for (; *pattern; pattern++) {
		char letter = *pattern == '%' && pattern[1] && strchr("rhp%", pattern[1]) ?
			      *++pattern : '\0';

		if (letter == 'r')
			fprintf(out, "%d", phi_rank() < 0 ? 0 : phi_rank());
		else if (letter == 'h')
			fputs(phi_host(), out);
		else if (letter == 'p')
			fprintf(out, "%d", getpid());
		else
			fputc(*pattern, out);
	}
	fclose(out);
	return name;
}
