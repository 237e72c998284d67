/* SPDX-License-Identifier: GPL-2.0 */
/* Directories that do not outlive the tool. */
#ifndef PHIPMU_COMMON_TEMPORARY_H
#define PHIPMU_COMMON_TEMPORARY_H

/* Not $TMPDIR: a socket's name must be short, and offload images are linked from /tmp. */
#define SCRATCH_PREFIX "/tmp/phipmu"

/* A private directory, named @prefix and a random suffix, that is removed when we end. */
const char *temporary_directory(const char *prefix);

/* Remove it now, or never. Both free @path. */
void temporary_directory_remove(const char *path);
void temporary_directory_keep(const char *path);

#endif
