// SPDX-License-Identifier: GPL-2.0
#include <string.h>
#include <sys/stat.h>

#include "common/formats/elf-facts.h"
#include "common/formats/perf-data.h"
#include "common/process.h"
#include "local.h"

bool recorded_here(const char *perf_data)
{
	char host[256];

	return perf_data_host(perf_data, host, sizeof(host)) && !strcmp(host, phi_host());
}

bool is_unchanged_here(const char *perf_data, const char *file)
{
	struct stat recorded, built;

	return recorded_here(perf_data) && !stat(perf_data, &recorded) && !stat(file, &built) &&
	       (built.st_mtime != recorded.st_mtime ? built.st_mtime < recorded.st_mtime :
						      built.st_mtim.tv_nsec <= recorded.st_mtim.tv_nsec);
}

bool is_running_kernel(const char *build_id)
{
	struct producer perf = producer_start(WORDS("sh", "-c", "perf buildid-list -k 2>/dev/null"), INHERIT);
	char running[2 * BUILD_ID_BYTES + 1];
	bool is_same = fgets(running, sizeof(running), perf.output) && !strcmp(running, build_id);

	producer_finish(perf);
	return is_same;
}
