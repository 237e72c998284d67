/* SPDX-License-Identifier: GPL-2.0 */
/* Ending a command, and all that it has started. */
#ifndef PHIPMU_COMMON_DESCENDANTS_H
#define PHIPMU_COMMON_DESCENDANTS_H

#include <sys/types.h>

/* SIGTERM, and after some seconds SIGKILL. @child is ours, and has not been waited for. */
void end_with_descendants(pid_t child);

/* In a new child: SIGTERM is to come when @parent ends, even by a kill. */
void end_with_parent(pid_t parent);

#endif
