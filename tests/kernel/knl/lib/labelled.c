// SPDX-License-Identifier: GPL-2.0
#include "labelled.h"
#include "workload.h"

#define LABEL(name) ".globl " #name "; " #name ": "

void load_lines(const void *memory, uint64_t lines)
{
	/* The offset in the window moves on by a stride, and the window after each round. */
	uint64_t offset = 0, next;

	asm volatile(LABEL(the_load) "cmpb $0, (%[window], %[offset])\n"
		     "add %[stride], %[offset]\n"
		     "and %[bytes] - 1, %[offset]\n"
		     "lea %c[bytes](%[window]), %[next]\n"
		     "cmovz %[next], %[window]\n"
		     "dec %[lines]\n"
		     LABEL(the_branch) "jnz the_load"
		     : [window] "+r" (memory), [offset] "+r" (offset), [lines] "+r" (lines),
		       [next] "=&r" (next)
		     : [stride] "i" (SCATTER_STRIDE), [bytes] "i" (SCATTER_BYTES)
		     : "cc", "memory");
}

void take_branches(uint64_t turns)
{
	/* The calls write below the stack pointer, where this function keeps nothing. */
	asm volatile(LABEL(call_site) "call callee\n"
		     LABEL(indirect_site) "call *%1\n"
		     LABEL(after_calls) "dec %0\n"
		     LABEL(loop_site) "jnz call_site\n"
		     "jmp 1f\n"
		     LABEL(callee) "ret\n"
		     "1:"
		     : "+r" (turns) : "r" (callee) : "cc", "memory");
}
