// SPDX-License-Identifier: GPL-2.0
#include "core.h"

char *buffer;

void loop(uint64_t turns)
{
	known_loop(turns);
}

void every_branch(uint64_t turns)
{
	asm volatile("	sub $128, %%rsp\n"
		     "1:	call 5f\n"
		     "	lea 5f(%%rip), %%rax; call *%%rax\n"
		     "	lea 2f(%%rip), %%rax; jmp *%%rax\n"
		     "2:	mov $39, %%eax; syscall\n"
		     "	pause; test %0, %0; jz 6f; jmp 3f\n"
		     "3:	dec %0; jnz 1b; jmp 6f\n"
		     "5:	ret\n"
		     "6:	add $128, %%rsp"
		     : "+r" (turns) : : "rax", "rcx", "r11", "cc", "memory");
}

void read_bytes(uint64_t bytes)
{
	stream_read(buffer, bytes);
}

void write_bytes(uint64_t bytes)
{
	stream_write(buffer, bytes);
}

uint64_t count(uint32_t select, work_t *work, uint64_t amount)
{
	buffer = buffer ?: resident(DDR, STREAM_BYTES);
	write_msr(GLOBAL_CONTROL, 1);
	write_msr(COUNTER, 0);
	write_msr(SELECT, select | ENABLE);
	work(amount);
	write_msr(SELECT, 0);
	return read_msr(COUNTER);
}

uint64_t in_turns(uint32_t select, work_t *work)
{
	return count(select | USER, work, TURNS + 1) - count(select | USER, work, 1);
}

uint64_t in_second_pass(uint32_t select, work_t *work, uint64_t bytes)
{
	count(select | USER, work, bytes);
	return count(select | USER, work, bytes);
}
