// SPDX-License-Identifier: GPL-2.0
/*
 * Samples and allocations share no clock on older kernels. So a process waits before it
 * releases a block, until the samples so far have been read.
 */
#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/cli.h"
#include "modules.h"
#include "watch.h"

#define MAX_READY	1024
#define DRAIN_NS	(100 * NSEC_PER_MSEC)

struct process {
	int fd;
	pid_t pid;
	struct phi_blocks blocks;
	bool is_waiting, has_ended;
	/* While it waits: whose child it is, or what it releases. */
	pid_t parent;
	uint64_t start, end;
	struct process *next;
};

/* The callbacks of the trees take no context. */
static struct sites *sites;
static struct process *processes, *heir;
static int listener, poller;
static bool has_seen_one;

void watch_listen(const char *path)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	struct epoll_event wanted = { .events = EPOLLIN };

	snprintf(address.sun_path, sizeof(address.sun_path), "%s", path);
	listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	poller = epoll_create1(EPOLL_CLOEXEC);
	if (bind(listener, (struct sockaddr *)&address, sizeof(address)) || listen(listener, SOMAXCONN) ||
	    epoll_ctl(poller, EPOLL_CTL_ADD, listener, &wanted))
		die("cannot listen on %s: %m", path);
}

static struct process *process_of(pid_t pid)
{
	struct process *process = processes;

	while (process && process->pid != pid)
		process = process->next;
	return process;
}

static void take_sample(pid_t pid, uint64_t address)
{
	const struct process *process = process_of(pid);
	const struct phi_block *block = process ? phi_block_at(&process->blocks, address) : NULL;

	count_sample(block ? &((struct site *)block->owner)->samples : &sites->unexplained, address);
}

static void block_gone(const struct phi_block *piece)
{
	if (!piece->is_inherited)
		site_resize(sites, piece->owner, piece->start - piece->end);
}

static void add_block(struct process *process, struct site *site, uint64_t start, uint64_t end)
{
	phi_blocks_cut(&process->blocks, start, end, block_gone);
	if (!site || start >= end)
		return;
	if (!phi_blocks_add(&process->blocks, &(struct phi_block) { start, end, site, false }))
		die("out of memory");
	site->blocks++;
	site_resize(sites, site, end - start);
}

/* It is told again after each dlopen(), and one array can have several names. */
static void add_module(struct process *process, const struct phi_news *news)
{
	const struct module *module = module_for(news);

	for (const struct array *array = module->arrays; array < module->arrays + module->array_count;
	     array++) {
		uint64_t spot = module->spot | array->offset, start = news->module.bias + array->offset;
		struct site *site;

		if (phi_block_at(&process->blocks, start))
			continue;
		site = site_for(sites, spot, &(struct phi_stack) { { spot } });
		if (site && !site->array) {
			site->array = array->name;
			site->array_size = array->size;
		}
		add_block(process, site, start, start + array->size);
	}
}

static void read_news(struct process *process)
{
	static struct phi_news news;

	while (!process->is_waiting && !process->has_ended) {
		ssize_t size = recv(process->fd, &news, sizeof(news), MSG_DONTWAIT);

		if (size < 0 && errno == EAGAIN)
			return;
		if (size <= 0) {
			process->has_ended = true;
		} else if (news.kind == PHI_NEWS_MODULE) {
			add_module(process, &news);
		} else if (news.kind == PHI_NEWS_BLOCK) {
			sites->blocks++;
			add_block(process, site_for(sites, phi_site_key(&news.stack), &news.stack),
				  news.start, news.end);
		} else {
			process->is_waiting = true;
			process->parent = news.kind == PHI_NEWS_FORK ? news.parent : 0;
			process->start = news.start;
			process->end = news.end;
		}
	}
}

static void accept_processes(void)
{
	int fd;

	while ((fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC)) >= 0) {
		struct process *process = allocate(1, sizeof(*process));
		struct epoll_event wanted = { EPOLLIN, { process } };
		struct ucred peer;

		if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t) { sizeof(peer) }) ||
		    epoll_ctl(poller, EPOLL_CTL_ADD, fd, &wanted))
			die("cannot follow a process: %m");
		*process = (struct process) { .fd = fd, .pid = peer.pid, .next = processes };
		processes = process;
		has_seen_one = true;
		read_news(process);
	}
	if (errno == EMFILE)
		die("the command has more processes than 'ulimit -n' lets us follow");
}

/* Its pages are its parent's until it writes to them, so they add no size. */
static void inherit_block(const void *node, VISIT visit, int depth __attribute__((__unused__)))
{
	struct phi_block block = **(struct phi_block *const *)node;

	block.is_inherited = true;
	if ((visit == postorder || visit == leaf) && !phi_blocks_add(&heir->blocks, &block))
		die("out of memory");
}

static void answer(struct process *process)
{
	const struct process *parent = process->parent ? process_of(process->parent) : NULL;

	heir = process;
	if (parent && !process->blocks.size)
		twalk(parent->blocks.root, inherit_block);
	phi_blocks_cut(&process->blocks, process->start, process->end, block_gone);
	process->is_waiting = false;
	send(process->fd, "", 1, MSG_NOSIGNAL);
}

static void forget_ended(bool all)
{
	for (struct process **link = &processes, *process; (process = *link);) {
		if (!process->has_ended && !all) {
			link = &process->next;
			continue;
		}
		phi_blocks_cut(&process->blocks, 0, UINT64_MAX, block_gone);
		close(process->fd);
		*link = process->next;
		free(process);
	}
}

/* New blocks come before the samples, and releases after them. */
static void serve(struct sampler *sampler)
{
	static struct epoll_event ready[MAX_READY];

	for (int i = epoll_wait(poller, ready, MAX_READY, 0); i-- > 0;) {
		if (!ready[i].data.ptr)
			accept_processes();
		else if (ready[i].data.ptr != sampler)
			read_news(ready[i].data.ptr);
	}
	sampler_drain(sampler, take_sample);
	for (struct process *process = processes; process; process = process->next) {
		if (process->is_waiting)
			answer(process);
	}
	forget_ended(false);
}

bool watch_command(struct child *child, struct sampler *sampler, struct sites *found)
{
	enum wake_reason reason;
	int signals = 0;

	sites = found;
	/* A ring that is half full wakes us; failing that, the timer does. */
	for (size_t i = 0; i < sampler->size; i++)
		epoll_ctl(poller, EPOLL_CTL_ADD, sampler->rings[i].fd,
			  &(struct epoll_event) { EPOLLIN | EPOLLET, { sampler } });
	child_release(child);
	do {
		reason = child_wait_or_input(child, monotonic_ns() + DRAIN_NS, poller);
		signals += reason == WAKE_SIGNAL;
		serve(sampler);
	} while (reason != WAKE_ENDED && signals < 2);
	close(listener);
	forget_ended(true);
	return has_seen_one;
}
