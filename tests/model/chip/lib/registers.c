// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "machine.h"
#include "registers.h"

#define ECAM_BASE	0xb0000000
#define ECAM_BUS_BYTES	MIB
#define MEMORY_BUS	0xff
#define PAGEMAP_FRAME	((1ULL << 55) - 1)

static int own_cpu;

void take_cpu(int cpu)
{
	struct sched_param priority = { .sched_priority = 1 };

	/* musl's sched_setscheduler() only returns ENOSYS. */
	if (pin_to_cpu(cpu) || file_write("-1", "/proc/sys/kernel/sched_rt_runtime_us") ||
	    syscall(SYS_sched_setscheduler, 0, SCHED_FIFO, &priority))
		errx(1, "cannot take CPU %d", cpu);
	own_cpu = cpu;
}

uint64_t read_msr(uint32_t msr)
{
	uint64_t value;

	if (msr_read(own_cpu, msr, &value))
		errx(1, "cannot read MSR %#x", msr);
	return value;
}

void write_msr(uint32_t msr, uint64_t value)
{
	if (msr_write(own_cpu, msr, value))
		errx(1, "cannot write MSR %#x", msr);
}

static uint32_t *config(struct function box, unsigned int offset)
{
	static char *bus;

	if (!bus) {
		bus = mmap(NULL, ECAM_BUS_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
			   open("/dev/mem", O_RDWR | O_SYNC),
			   ECAM_BASE + MEMORY_BUS * ECAM_BUS_BYTES);
		if (bus == MAP_FAILED)
			err(1, "cannot map the ECAM window");
	}
	return (uint32_t *)(bus + (box.device << 15 | box.function << 12 | offset));
}

uint32_t read_config(struct function box, unsigned int offset)
{
	return __atomic_load_n(config(box, offset), __ATOMIC_ACQUIRE);
}

void write_config(struct function box, unsigned int offset, uint32_t value)
{
	__atomic_store_n(config(box, offset), value, __ATOMIC_RELEASE);
}

void *resident(enum memory_kind kind, size_t bytes)
{
	void *memory = memory_in(kind, bytes);

	if (!memory)
		err(1, "no memory of that kind");
	return memory;
}

uint64_t physical_line(const void *address)
{
	int pagemap = open("/proc/self/pagemap", O_RDONLY);
	uintptr_t virtual = (uintptr_t)address;
	uint64_t entry;

	if (pread(pagemap, &entry, sizeof(entry), virtual / PAGE_BYTES * sizeof(entry)) < 0)
		err(1, "cannot read the page map");
	close(pagemap);
	return ((entry & PAGEMAP_FRAME) * PAGE_BYTES + virtual % PAGE_BYTES) / LINE_BYTES;
}

void hammer(const void *address, uint64_t turns)
{
	asm volatile("1: clflush (%1); cmpb $0, (%1); dec %0; jnz 1b"
		     : "+r" (turns) : "r" (address) : "cc", "memory");
}
