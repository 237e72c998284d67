/* SPDX-License-Identifier: GPL-2.0 */
/* Follows the blocks of a command's processes, and gives each sample to a site. */
#ifndef PHIPMU_PLACE_WATCH_H
#define PHIPMU_PLACE_WATCH_H

#include "common/child.h"
#include "sampler.h"

/* Before the command starts. */
void watch_listen(const char *path);

/* Until the command ends, or a second signal. False if no process had our library. */
bool watch_command(struct child *child, struct sampler *sampler, struct sites *sites);

#endif
