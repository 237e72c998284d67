/* SPDX-License-Identifier: GPL-2.0 */
/* The library that "phipmu place" loads into a program, to see its large blocks come and go. */
#ifndef PRELOAD_H
#define PRELOAD_H

#include <link.h>
#include <sched.h>

#include "place/place.h"

enum ending {
	ENDING_UNMAPPED,
	ENDING_FREED,			/* the allocator keeps the pages, and nobody their contents */
	ENDING_RESIZED,
};

/* Profiling, or applying a plan. Their functions never run twice at once, but for the first two. */
struct mode {
	bool (*start)(const char *path);
	/* Where the loader's lock may be taken: at the start, and before each block. */
	void (*look_at_modules)(void);
	/* If it @is_new, zeros may take the place of what it holds. */
	void (*allocated)(uint64_t start, uint64_t end, const struct phi_stack *stack, bool is_new);
	void (*released)(uint64_t start, uint64_t end, enum ending ending);
	void (*forked)(void);
	void (*ended)(void);
};

extern const struct mode profile_mode, apply_mode;

/* Around the use of a mode's own data. */
void lock_mode(void);
void unlock_mode(void);

/* The process's CPUs before an OpenMP runtime bound its first thread to one. */
extern cpu_set_t first_affinity;

/* 0 for a library of a language's runtime, whose updates must not outdate a plan. */
uint64_t module_spot(const struct dl_phdr_info *module);
const Elf64_Phdr *segment_with(const struct dl_phdr_info *module, uint64_t address);
void read_stack(struct phi_stack *stack);

#endif
