/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Calls that wait for a reader. While a command holds the signals that end it,
 * nothing would end such a wait. These wait for as long as it takes, but once
 * such a signal has come, a second without progress fails them with EINTR.
 */
#ifndef PHIPMU_COMMON_BLOCKING_H
#define PHIPMU_COMMON_BLOCKING_H

#include <stdbool.h>
#include <stddef.h>

#define ENDING_SIGNALS { SIGINT, SIGHUP, SIGTERM }

/* The last of those that has come, whether it has been taken or is still held; or 0. */
int ending_signal(void);
/* For whoever takes one. */
void note_ending_signal(int number);

int open_until_ended(const char *path, int flags);
bool write_until_ended(int fd, const char *bytes, size_t size);

#endif
