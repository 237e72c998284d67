// SPDX-License-Identifier: GPL-2.0
/* The program in the stored profiles. It has no C library, so they hold no code but this. */
static void three_quarters(void)
{
	asm volatile("mov $1500000, %%ecx; 1: dec %%ecx; jnz 1b" : : : "ecx", "cc");
}

static void one_quarter(void)
{
	asm volatile("mov $500000, %%ecx; 1: dec %%ecx; jnz 1b" : : : "ecx", "cc");
}

void _start(void)
{
	three_quarters();
	one_quarter();
	asm volatile("syscall" : : "a" (60), "D" (0));
}
