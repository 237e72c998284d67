// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "destination.h"
#include "topology/topology.h"

const char *phi_setting(const char *variable)
{
	const char *value = getuid() == geteuid() && getgid() == getegid() ? getenv(variable) : NULL;

	return value && value[strspn(value, WHITE_SPACE)] ? value : NULL;
}

static bool is_special(const char *path)
{
	struct stat status;

	return !strncmp(path, "/dev/std", strlen("/dev/std")) ||
	       !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) ||
	       (!stat(path, &status) && !S_ISREG(status.st_mode));
}

char *phi_own_path(const char *pattern, bool is_child)
{
	char *path = phi_expand_pattern(pattern), *own, number[32] = "";
	const char *extension;

	if (phi_rank() > 0 && !phi_pattern_has(pattern, "rp"))
		phi_append(number, sizeof(number), "-%d", phi_rank());
	if (is_child && !phi_pattern_has(pattern, "p"))
		phi_append(number, sizeof(number), "-pid%d", getpid());
	if (!path || !*number || is_special(path))
		return path;
	extension = strrchr(phi_file_name(path), '.') ?: path + strlen(path);
	if (asprintf(&own, "%.*s%s%s", (int)(extension - path), path, number, extension) < 0)
		own = NULL;
	free(path);
	return own;
}

char *phi_anchor_pattern(const char *pattern)
{
	char *folder = *pattern == '/' ? NULL : getcwd(NULL, 0), *whole;

	/* A percent sign in it could be taken for part of the pattern. */
	if (!folder || strchr(folder, '%'))
		whole = strdup(pattern);
	else if (asprintf(&whole, "%s/%s", folder, pattern) < 0)
		whole = NULL;
	free(folder);
	return whole;
}

int phi_check_writable(const char *path)
{
	int length = phi_file_name(path) - path;
	char folder[length + sizeof(".")];
	struct stat status;

	sprintf(folder, "%.*s.", length, path);
	if (!stat(path, &status) && S_ISDIR(status.st_mode))
		errno = EISDIR;
	else if (!access(path, W_OK) || (errno == ENOENT && !access(folder, W_OK)))
		return 0;
	return phi_fail(errno, PHI_E_CALL_FAILED, .subject = path);
}
