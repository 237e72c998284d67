// SPDX-License-Identifier: GPL-2.0
/* Tells the tool, which has the samples, of modules and blocks. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "preload.h"

/* Above those that a shell script redirects. */
#define LEAST_DESCRIPTOR 100

static struct sockaddr_un address = { .sun_family = AF_UNIX };
static int connection = -1;
static ino_t inode;
static pid_t owner;
static bool is_given_up;
/* Under the loader's lock. */
static unsigned long long modules_told;
static struct phi_news news;

/* The program may have closed it, and have a file of its own under that number. */
static bool is_connected(void)
{
	struct stat status;

	return !fstat(connection, &status) && S_ISSOCK(status.st_mode) && status.st_ino == inode;
}

static bool connect_to_tool(void)
{
	int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0), result;
	struct stat status;

	do
		result = connect(fd, (struct sockaddr *)&address, sizeof(address));
	while (result && errno == EINTR);
	connection = result || fstat(fd, &status) ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, LEAST_DESCRIPTOR);
	close(fd);
	is_given_up = connection < 0;
	inode = is_given_up ? 0 : status.st_ino;
	owner = getpid();
	return !is_given_up;
}

/* If the tool has gone, the program runs on by itself. */
static void tell(enum phi_news_kind kind, uint64_t start, uint64_t end, const void *past_last)
{
	ssize_t result;
	char reply;

	news.kind = kind;
	news.start = start;
	news.end = end;
	if (is_given_up || (!is_connected() && !connect_to_tool()))
		return;
	do
		result = send(connection, &news, (const char *)past_last - (char *)&news, MSG_NOSIGNAL);
	while (result < 0 && errno == EINTR);
	if (result > 0 && kind >= PHI_NEWS_RELEASE) {
		do
			result = recv(connection, &reply, 1, 0);
		while (result < 0 && errno == EINTR);
	}
	is_given_up = result <= 0;
}

static int tell_module(struct dl_phdr_info *module, size_t size __attribute__((__unused__)),
		       void *context)
{
	uint64_t spot, start = 0, end = 0;
	bool *is_first = context;

	if (*is_first && module->dlpi_adds == modules_told)
		return true;
	*is_first = false;
	modules_told = module->dlpi_adds;
	spot = module_spot(module);
	for (int i = 0; i < module->dlpi_phnum; i++) {
		const Elf64_Phdr *segment = &module->dlpi_phdr[i];

		if (segment->p_type == PT_LOAD && segment->p_flags & PF_W && segment->p_memsz > end - start) {
			start = segment->p_vaddr;
			end = start + segment->p_memsz;
		}
	}
	lock_mode();
	news.module.spot = spot;
	news.module.bias = module->dlpi_addr;
	if (spot && realpath(*module->dlpi_name ? module->dlpi_name : "/proc/self/exe", news.module.path))
		tell(PHI_NEWS_MODULE, start, end, strchr(news.module.path, '\0') + 1);
	unlock_mode();
	return false;
}

static void look_at_modules(void)
{
	dl_iterate_phdr(tell_module, &(bool) { true });
}

static bool start(const char *path)
{
	snprintf(address.sun_path, sizeof(address.sun_path), "%s", path);
	return connect_to_tool();
}

static void allocated(uint64_t start, uint64_t end, const struct phi_stack *stack,
		      bool is_new __attribute__((__unused__)))
{
	news.stack = *stack;
	tell(PHI_NEWS_BLOCK, start, end, &news.stack + 1);
}

static void released(uint64_t start, uint64_t end, enum ending ending __attribute__((__unused__)))
{
	tell(PHI_NEWS_RELEASE, start, end, &news.stack);
}

static void forked(void)
{
	if (is_connected())
		close(connection);
	news.parent = owner;
	tell(PHI_NEWS_FORK, 0, 0, &news.stack);
}

/* The connection's end says it. */
static void ended(void)
{
}

const struct mode profile_mode = { start, look_at_modules, allocated, released, forked, ended };
