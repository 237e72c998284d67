/* SPDX-License-Identifier: GPL-2.0 */
/* Lists of strings, such as the words of a command. */
#ifndef PHIPMU_COMMON_WORDS_H
#define PHIPMU_COMMON_WORDS_H

#include <stddef.h>

/* A growing list of strings that it does not own, always ended by NULL. */
struct words {
	const char **word;
	size_t count;
};

#define WORDS(...)		((const char *const[]){ __VA_ARGS__, NULL })
#define words_add(list, ...)	words_extend(list, WORDS(__VA_ARGS__))

void words_extend(struct words *list, const char *const *more);

/* The words as one line for a POSIX shell. To be freed. */
char *shell_quote(const char *const *words);

#endif
