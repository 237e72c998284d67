// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <linux/mempolicy.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "machine.h"
#include "workload.h"

pid_t start_loop_on(int cpu, uint64_t turns)
{
	pid_t parent = getpid(), child = fork();

	if (!child) {
		int error = prctl(PR_SET_PDEATHSIG, SIGKILL) ?: pin_to_cpu(cpu);

		/* A parent that has ended already sends no signal. */
		if (getppid() == parent)
			known_loop(turns);
		_exit(!!error);
	}
	return child;
}

void *memory_on_node(size_t bytes, int node)
{
	char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		return NULL;
	if (node >= 0) {
		unsigned long nodes = 1UL << node;

		if (syscall(SYS_mbind, memory, bytes, MPOL_BIND, &nodes, 8 * sizeof(nodes), 0)) {
			munmap(memory, bytes);
			return NULL;
		}
	}
	for (size_t offset = 0; offset < bytes; offset += PAGE_BYTES)
		memory[offset] = 1;
	return memory;
}

void *memory_in(enum memory_kind kind, size_t bytes)
{
	if (kind == ANY_MEMORY)
		return memory_on_node(bytes, -1);
	errno = ENODEV;
	return node_with(kind) < 0 ? NULL : memory_on_node(bytes, node_with(kind));
}

void stream_read(const void *memory, size_t bytes)
{
	for (size_t offset = 0; offset < bytes; offset += LINE_BYTES)
		asm volatile("cmpb $0, (%0)" : : "r" (memory + offset) : "cc", "memory");
}

void stream_write(void *memory, size_t bytes)
{
	for (size_t offset = 0; offset < bytes; offset += LINE_BYTES)
		asm volatile("movb $1, (%0)" : : "r" (memory + offset) : "memory");
}

void scattered_read(const void *memory, size_t bytes)
{
	for (size_t step = 0; step < bytes / LINE_BYTES; step++)
		asm volatile("cmpb $0, (%0)"
			     : : "r" (memory + scattered_offset(step)) : "cc", "memory");
}

void scattered_write(void *memory, size_t bytes)
{
	for (size_t step = 0; step < bytes / LINE_BYTES; step++)
		asm volatile("movb $1, (%0)" : : "r" (memory + scattered_offset(step)) : "memory");
}
