// SPDX-License-Identifier: GPL-2.0
/*
 * Linux changes its own code under running CPUs, through an INT3 that it then
 * overwrites, and dies if it meets that INT3 afterwards. This does the same.
 */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

#include "harness.h"

#define INT3		0xcc
#define NOP		0x90
#define RET		0xc3
#define PATCHES		1000

/* Straight code makes a long translation, for a write to fall into. */
#define CODE_BYTES	200

static _Atomic unsigned char *code;
static atomic_int traps, patches, calls;

static void count_trap(int number __attribute__((__unused__)))
{
	traps++;
}

static void *keep_calling(void *unused)
{
	pin_to_cpu(1);
	for (; patches < PATCHES; calls++)
		((void (*)(void))code)();
	return unused;
}

/* A call that begins after this has seen every write before it. */
static void await_calls(int count)
{
	for (int until = calls + count; calls - until < 0;)
		__builtin_ia32_pause();
}

TEST(an_int3_that_was_overwritten_does_not_trap)
{
	pthread_t caller;
	int stale = 0;

	SKIP_UNLESS_MODEL();
	code = mmap(NULL, CODE_BYTES, PROT_READ | PROT_WRITE | PROT_EXEC,
		    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	ASSERT_NE(MAP_FAILED, code);
	for (int i = 0; i < CODE_BYTES; i++)
		code[i] = i < CODE_BYTES - 1 ? NOP : RET;
	signal(SIGTRAP, count_trap);
	ASSERT_EQ(0, pthread_create(&caller, NULL, keep_calling, NULL));
	ASSERT_EQ(0, pin_to_cpu(0));

	for (; patches < PATCHES; patches++) {
		int before;

		code[CODE_BYTES - 2] = INT3;
		known_loop(1 + patches * 7 % 5000);
		code[CODE_BYTES - 2] = NOP;
		await_calls(2);
		before = traps;
		await_calls(2);
		stale += traps != before;
	}
	pthread_join(caller, NULL);
	EXPECT_GT(traps, 0);
	EXPECT_EQ(0, stale);
}

TEST_HARNESS_MAIN
