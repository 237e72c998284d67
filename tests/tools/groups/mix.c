// SPDX-License-Identifier: GPL-2.0
/*
 * usage: mix data|code TURNS
 *
 * Steady loops that cause every event of the groups. data/answers works out what they count.
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

#define STREAM_BYTES	(2 * MIB)
/* Too much for L1, and little enough for L2 and the TLB. */
#define WARM_BYTES	(9 * PAGE_BYTES)
#define CODE_LINES	8192

/* The streams change their page at each turn, so that the ticks add little to its misses. */
static void data_turns(uint64_t turns)
{
	char *memory = memory_on_node(3 * STREAM_BYTES + WARM_BYTES + PAGE_BYTES, node_with(DDR));
	uint64_t at = 0, warm = 0;

	if (!memory)
		err(1, "no memory");
	asm volatile("	lea 2f(%%rip), %%rcx\n"
		     "	xorps %%xmm2, %%xmm2\n"
		     "	.p2align 7\n"
		     "1:	movups (%[memory], %[at]), %%xmm0\n"
		     "	cmpb $0, 3 * %c[stream](%[memory], %[warm])\n"
		     "	movups 3 * %c[stream] + %c[warm_bytes](%[memory]), %%xmm1\n"
		     "	movups %%xmm1, %c[stream](%[memory], %[at])\n"
		     "	movnti %[at], 2 * %c[stream](%[memory], %[at])\n"
		     "	addps %%xmm2, %%xmm2; addps %%xmm2, %%xmm2; addps %%xmm2, %%xmm2\n"
		     "	addsd %%xmm2, %%xmm2\n"
		     "	divsd %%xmm2, %%xmm1\n"
		     "	rdtsc\n"
		     "	jmp *%%rcx\n"
		     "2:	add $4096 + 64, %[at]; and $%c[stream] - 1, %[at]\n"
		     "	add $64, %[warm]; cmp $%c[warm_bytes], %[warm]; cmove %[zero], %[warm]\n"
		     "	nop; dec %[turns]; jnz 1b"
		     : [turns] "+r" (turns), [at] "+&r" (at), [warm] "+&r" (warm)
		     : [memory] "r" (memory), [zero] "r" (0UL), [stream] "i" (STREAM_BYTES),
		       [warm_bytes] "i" (WARM_BYTES)
		     : "rax", "rcx", "rdx", "xmm0", "xmm1", "xmm2", "cc", "memory");
}

/* A turn is a jump to the next line, in more code than L1 and the TLB hold. */
static void code_turns(uint64_t turns)
{
	uint64_t rounds = turns / CODE_LINES;

	asm volatile("	.p2align 6\n"
		     "1:	.rept %c[lines]\n"
		     "	jmp 2f; .p2align 6; 2:\n"
		     "	.endr\n"
		     "	dec %[rounds]; jnz 1b"
		     : [rounds] "+r" (rounds) : [lines] "i" (CODE_LINES) : "cc");
}

int main(int argc, char **argv)
{
	if (argc != 3 || atol(argv[2]) < CODE_LINES)
		errx(2, "usage: mix data|code TURNS");
	(strcmp(argv[1], "code") ? data_turns : code_turns)(atol(argv[2]));
	return 0;
}
