/* SPDX-License-Identifier: GPL-2.0 */
/*
 * One ssh connection to a card, with a shell that has the functions of
 * profile/card.sh. It is closed at exit, and a failure ends the tool.
 */
#ifndef PHIPMU_PROFILE_CARD_H
#define PHIPMU_PROFILE_CARD_H

#include "common/process.h"

/* The text of profile/card.sh. */
extern const char card_functions[];

/* @scratch receives the connection's socket. Without @ssh_options, this machine is the card. */
void card_connect(const char *host, const struct words *ssh_options, const char *scratch);

/* Calls a function in that shell. The reply lasts until the next one. */
const char *card_call(const char *const *call);

/* The next reply on @fd, or NULL at its end or after an interrupt. */
const char *card_read_reply(int fd);

/* Runs @script with @arguments in another session on the same connection. */
pid_t card_spawn(const char *script, const char *const *arguments, int input, int output);

/* Waits for a child that copies to or from the card, and must succeed. */
void card_finish_transfer(pid_t child, const char *what);

#endif
