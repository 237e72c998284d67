// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "blocking.h"
#include "cli.h"
#include "output-file.h"

#define MAX_LINKS	40
#define DRAFT_SUFFIX	".XXXXXX"

/* For a failure elsewhere, in the middle of a piece. */
static struct output_file *unfinished;

static void discard_piece(struct output_file *file)
{
	if (file->draft)
		unlink(file->draft);
	if (file->is_published && ftruncate(file->fd, file->whole_size))
		notice("%s ends in the middle of a report: %m", file->name);
	/* What stdio still holds is not to follow at exit. */
	file->error = file->error ?: ECANCELED;
	unfinished = NULL;
}

static void discard_unfinished(void)
{
	if (unfinished)
		discard_piece(unfinished);
}

static __noreturn void fail(struct output_file *file, int error)
{
	discard_piece(file);
	/* As when head has had enough. */
	if (error == EPIPE && file->is_stdout)
		exit(EXIT_SIGNALLED + SIGPIPE);
	if (error != EINTR)
		die("cannot write %s: %s", file->name, strerror(error));
	notice("interrupted while nothing was reading %s", file->name);
	exit(EXIT_SIGNALLED + ending_signal());
}

static int folder_length(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 - path : 0;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* The number in such as /dev/fd/3, or -1. */
static int descriptor_named(const char *path)
{
	char *folder = text_printf("%.*s.", folder_length(path), path);
	char *real = realpath(folder, NULL), *ours = realpath("/proc/self/fd", NULL);
	uint64_t number;
	bool found = real && ours && !strcmp(real, ours) &&
		     phi_parse_number(path + folder_length(path), &number) && number <= INT_MAX;

	free(folder);
	free(real);
	free(ours);
	return found ? (int)number : -1;
}

/* Unlike realpath(), also to a file that is yet to be, and no further than a descriptor. */
static char *follow_links(const char *path)
{
	char *current = text_printf("%s", path), link[PATH_MAX];
	int length;

	for (int links = 0; links < MAX_LINKS && descriptor_named(current) < 0 &&
	     (length = readlink(current, link, sizeof(link))) > 0; links++) {
		char *next = text_printf("%.*s%.*s", *link == '/' ? 0 : folder_length(current),
					 current, length, link);

		free(current);
		current = next;
	}
	return current;
}

/* Opening it anew would lose its position, and the >> of a shell. */
static void use_descriptor(struct output_file *file, int fd)
{
	struct stat ours, standard;
	int flags = fcntl(fd, F_GETFL);

	if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY)
		fail(file, EBADF);
	file->fd = fd;
	file->is_stdout = !fstat(fd, &ours) && !fstat(STDOUT_FILENO, &standard) &&
			  is_same_file(&ours, &standard);
}

mode_t new_mode(mode_t mode)
{
	mode_t mask = umask(0);

	umask(mask);
	return mode & ~mask;
}

static void remove_draft(struct output_file *file)
{
	if (file->draft)
		unlink(file->draft);
	free(file->draft);
	file->draft = NULL;
}

/* For a file that may be written, in a folder that may not. */
static int open_nameless_draft(void)
{
	FILE *nameless = tmpfile();
	int fd = nameless ? fcntl(fileno(nameless), F_DUPFD_CLOEXEC, 0) : -1;

	if (nameless)
		fclose(nameless);
	return fd;
}

static void open_draft(struct output_file *file)
{
	int longest = folder_length(file->target) + NAME_MAX - strlen(DRAFT_SUFFIX);
	char *draft = text_printf("%.*s" DRAFT_SUFFIX, longest, file->target);
	struct stat old;
	bool exists = !stat(file->target, &old);

	if (exists && access(file->target, W_OK))
		fail(file, errno);
	file->fd = mkostemp(draft, O_CLOEXEC);
	if (file->fd < 0) {
		if (exists && (errno == EACCES || errno == EROFS))
			file->fd = open_nameless_draft();
		if (file->fd < 0)
			fail(file, errno);
		free(draft);
		return;
	}
	file->draft = draft;
	/* A file that we cannot give back to its owner is written in place. */
	if (exists && fchown(file->fd, old.st_uid, old.st_gid))
		remove_draft(file);
	/* Some file systems have no modes. */
	else if (fchmod(file->fd, exists ? old.st_mode & 0777 : new_mode(0666)) && errno != EPERM)
		fail(file, errno);
}

void output_prepare(struct output_file *file, const char *path)
{
	struct stat status;
	int fd;

	*file = (struct output_file) { .name = path ?: "the output", .fd = -1 };
	atexit(discard_unfinished);
	if (path && !*path)
		usage_error("-o needs the name of a file");
	file->target = path ? follow_links(path) : NULL;
	fd = path ? descriptor_named(file->target) : STDOUT_FILENO;
	if (fd >= 0) {
		free(file->target);
		file->target = NULL;
		use_descriptor(file, fd);
	} else if (stat(path, &status) ? errno == ENOENT : S_ISREG(status.st_mode)) {
		/* Only a trial, since a kill would leave it behind. */
		file->is_plain = true;
		open_draft(file);
		remove_draft(file);
		output_close(file);
	} else {
		/* A FIFO's reader may come later. One that is waiting sees the end if we fail. */
		file->fd = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
		if (file->fd < 0 && !(errno == ENXIO && S_ISFIFO(status.st_mode)))
			fail(file, errno);
	}
}

static ssize_t write_piece(void *cookie, const char *bytes, size_t size)
{
	struct output_file *file = cookie;

	if (!file->error && !write_until_ended(file->fd, bytes, size))
		file->error = errno;
	return size;
}

FILE *output_begin(struct output_file *file)
{
	if (file->fd < 0 && file->is_plain)
		open_draft(file);
	else if (file->fd < 0)
		file->fd = open_until_ended(file->name, O_WRONLY | O_NOCTTY | O_CLOEXEC);
	if (file->fd < 0)
		fail(file, errno);
	unfinished = file;
	file->piece = checked(fopencookie(file, "w", (cookie_io_functions_t) { .write = write_piece }));
	return file->piece;
}

/* The room is claimed first, so that a full disk still leaves the old contents. */
static void copy_in_place(struct output_file *file)
{
	int fd = open(file->target, O_WRONLY | O_CLOEXEC);
	off_t size = lseek(file->fd, 0, SEEK_CUR), old_size = fd < 0 ? -1 : lseek(fd, 0, SEEK_END);
	char block[BUFSIZ];
	ssize_t length;
	int error;

	if (old_size < 0)
		fail(file, errno);
	error = size > old_size ? posix_fallocate(fd, old_size, size - old_size) : 0;
	if (error)
		fail(file, ftruncate(fd, old_size) ? errno : error);
	lseek(fd, 0, SEEK_SET);
	for (off_t offset = 0; offset < size; offset += length) {
		length = pread(file->fd, block, sizeof(block), offset);
		if (length <= 0 || !write_until_ended(fd, block, length))
			fail(file, length ? errno : EIO);
	}
	if (ftruncate(fd, size))
		fail(file, errno);
	remove_draft(file);
	close(file->fd);
	file->fd = fd;
}

static void publish(struct output_file *file)
{
	if (fsync(file->fd))
		fail(file, errno);
	if (file->draft && !rename(file->draft, file->target)) {
		free(file->draft);
		file->draft = NULL;
	} else if (!file->draft || errno == EBUSY) {
		/* A file that is mounted into a container cannot be replaced. */
		copy_in_place(file);
	} else {
		fail(file, errno);
	}
	file->is_published = true;
}

void output_commit(struct output_file *file)
{
	fclose(file->piece);
	if (file->error)
		fail(file, file->error);
	if (file->is_plain && !file->is_published)
		publish(file);
	if (file->is_plain)
		file->whole_size = lseek(file->fd, 0, SEEK_CUR);
	unfinished = NULL;
}

void output_close(struct output_file *file)
{
	if (!file->target)
		return;
	file->is_published = false;
	/* NFS tells of a full disk only now. */
	if (close(file->fd))
		fail(file, errno);
	file->fd = -1;
}

static void do_nothing(int number __attribute__((__unused__)))
{
}

/* Unlike SIG_IGN, a handler does not pass to the programs that we run. */
void survive_file_size_limit(void)
{
	if (signal(SIGXFSZ, do_nothing) == SIG_IGN)
		signal(SIGXFSZ, SIG_IGN);
}
