/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Where a command's results go. They come in pieces, and a plain file gets each
 * piece whole or not at all. It keeps its mode, and a link to it stays a link.
 * A pipe, a device or one of our descriptors is simply written to.
 */
#ifndef PHIPMU_COMMON_OUTPUT_FILE_H
#define PHIPMU_COMMON_OUTPUT_FILE_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

struct output_file {
	const char *name;	/* for messages */
	char *target;		/* what the links lead to; NULL for one of our descriptors */
	bool is_plain;
	bool is_stdout;		/* by whatever name */
	int fd;
	char *draft;		/* the name of @fd, until that becomes @target */
	bool is_published;
	off_t whole_size;
	FILE *piece;
	int error;
};

/*
 * All these die on an error. This one does so if @path cannot be written, and
 * changes nothing. NULL is standard output. Call it before opening other files.
 */
void output_prepare(struct output_file *file, const char *path);

FILE *output_begin(struct output_file *file);
/* The first piece replaces what the file held, and the others are added. */
void output_commit(struct output_file *file);
/* A FIFO's reader sees the end, and the next piece is a first one again. */
void output_close(struct output_file *file);

/* @mode, less what the umask takes from a new file or directory. */
mode_t new_mode(mode_t mode);

/* From now on a write past "ulimit -f" fails as on a full disk, and does not kill. */
void survive_file_size_limit(void);

#endif
