// SPDX-License-Identifier: GPL-2.0
/* Sets of events, as an unprivileged program uses them. */
#include <pthread.h>

#include "harness.h"
#include "lib/measure.h"

FIXTURE(set) {
	struct phipmu *set;
	int first_fd;
};

FIXTURE_SETUP(set)
{
	SKIP_UNLESS_PHI();
	if (!geteuid())
		ASSERT_EQ(0, drop_privileges());
	self->first_fd = dup(0);
	close(self->first_fd);
	ASSERT_OK(phipmu_open(LOOP_EVENTS, &self->set));
}

FIXTURE_TEARDOWN(set)
{
	phipmu_close(self->set);
}

TEST_F(set, measures_a_known_loop_exactly)
{
	uint64_t counts[2], allowed = on_model() ? 0 : slack();

	ASSERT_OK(count_loop_exactly(self->set, TURNS, counts));
	EXPECT_LE((uint64_t)llabs((int64_t)counts[0] - TURNS * LOOP_INSTRUCTIONS), allowed);
	EXPECT_LE((uint64_t)llabs((int64_t)counts[1] - TURNS * LOOP_BRANCHES), allowed);
}

TEST_F(set, counts_from_the_moment_it_opens)
{
	uint64_t counts[2];

	known_loop(TURNS);
	ASSERT_OK(phipmu_read(self->set, counts));
	EXPECT_LOOP(counts, TURNS);
}

TEST_F(set, counts_the_events_in_braces_as_one_group_by_their_names)
{
	uint64_t stopped[2], counts[2];

	phipmu_close(self->set);
	ASSERT_OK(phipmu_open("{instructions/name=mine/,branches}:u", &self->set));
	EXPECT_STREQ("mine", phipmu_event_name(self->set, 0));
	EXPECT_STREQ("branches:u", phipmu_event_name(self->set, 1));
	EXPECT_EQ(PHIPMU_RDPMC, flags_of(self->set));
	ASSERT_OK(phipmu_stop(self->set));
	ASSERT_OK(phipmu_read(self->set, stopped));
	known_loop(TURNS);
	ASSERT_OK(phipmu_read(self->set, counts));
	EXPECT_EQ(0, memcmp(counts, stopped, sizeof(counts)));
	ASSERT_OK(phipmu_start(self->set));
	ASSERT_OK(count_loop(self->set, TURNS, counts));
	EXPECT_LOOP(counts, TURNS);
}

TEST_F(set, refuses_a_group_that_cannot_fit_unless_it_is_weak)
{
	int files = open_files();
	struct phipmu *set;

	EXPECT_EQ(-EINVAL, phipmu_open("{branches,branch-misses,cache-misses}", &set));
	EXPECT_NE(NULL, strstr(phipmu_error(), "cache-misses cannot be counted at once"));
	EXPECT_EQ(files, open_files());
	ASSERT_OK(phipmu_open("{branches,branch-misses,cache-misses}:W", &set));
	EXPECT_EQ(3, phipmu_size(set));
	phipmu_close(set);
}

/* With its descriptors gone, any system call on them would fail. */
TEST_F(set, reads_with_rdpmc_and_no_system_call)
{
	uint64_t counts[2];

	EXPECT_EQ(PHIPMU_RDPMC, flags_of(self->set));
	ASSERT_EQ(0, close(self->first_fd));
	ASSERT_EQ(0, close(self->first_fd + 1));
	ASSERT_OK(count_loop(self->set, TURNS, counts));
	EXPECT_LOOP(counts, TURNS);
}

TEST_F(set, keeps_its_counts_while_stopped)
{
	uint64_t stopped[2], counts[2];

	known_loop(TURNS);
	ASSERT_OK(phipmu_stop(self->set));
	ASSERT_OK(phipmu_stop(self->set));
	ASSERT_OK(phipmu_read(self->set, stopped));
	EXPECT_LOOP(stopped, TURNS);

	known_loop(TURNS);
	ASSERT_OK(phipmu_read(self->set, counts));
	EXPECT_EQ(0, memcmp(counts, stopped, sizeof(counts)));

	ASSERT_OK(phipmu_start(self->set));
	known_loop(TURNS);
	ASSERT_OK(phipmu_read(self->set, counts));
	EXPECT_LOOP(counts, 2 * TURNS);
	EXPECT_EQ(PHIPMU_RDPMC, flags_of(self->set));
}

TEST_F(set, leaves_the_counters_to_others_while_stopped)
{
	struct phipmu *other;
	uint64_t counts[2];

	ASSERT_OK(phipmu_stop(self->set));
	ASSERT_OK(phipmu_open("branches,branches", &other));
	ASSERT_OK(count_loop(other, TURNS, counts));
	EXPECT_GE(counts[0], TURNS);
	EXPECT_GE(counts[1], TURNS);
}

TEST_F(set, follows_the_thread_across_cpus)
{
	uint64_t counts[2], sum[2] = { 0, 0 }, total[2];

	SKIP_UNLESS(sysconf(_SC_NPROCESSORS_ONLN) > 1, "needs two CPUs");
	for (int move = 0; move < 10; move++) {
		ASSERT_EQ(0, pin_to_cpu(move % 2));
		ASSERT_OK(count_loop(self->set, TURNS, counts));
		EXPECT_LOOP(counts, TURNS);
		sum[0] += counts[0];
	}
	ASSERT_OK(phipmu_read(self->set, total));
	EXPECT_GE(total[0], sum[0]);
	EXPECT_LE(total[0], sum[0] + 20 * slack());
}

struct stranger {
	struct phipmu *set;
	uint64_t counts[2];
	int result, flags;
};

/* Its own set is on the counters, so RDPMC would work, and give the wrong thread's counts. */
static void *read_as_stranger(void *data)
{
	struct stranger *stranger = data;
	struct phipmu *own;

	stranger->result = phipmu_open(LOOP_EVENTS, &own);
	known_loop(50 * TURNS);
	stranger->result |= phipmu_read(stranger->set, stranger->counts);
	stranger->flags = flags_of(stranger->set);
	phipmu_close(own);
	return NULL;
}

TEST_F(set, gives_another_thread_the_owners_counts)
{
	struct stranger stranger = { .set = self->set };
	pthread_t thread;

	known_loop(TURNS);
	ASSERT_EQ(0, pthread_create(&thread, NULL, read_as_stranger, &stranger));
	ASSERT_EQ(0, pthread_join(thread, NULL));
	ASSERT_EQ(0, stranger.result);
	EXPECT_EQ(0, stranger.flags);
	EXPECT_GE(stranger.counts[1], TURNS);
	EXPECT_LE(stranger.counts[1], TURNS + slack());
}

static void *watch_running_owner(void *data)
{
	struct stranger *stranger = data;

	pin_to_cpu(1);
	read_as_stranger(stranger);
	__atomic_store_n(&stranger->set, NULL, __ATOMIC_RELEASE);
	return NULL;
}

TEST_F(set, keeps_rdpmc_from_another_thread_while_the_owner_runs)
{
	struct stranger stranger = { .set = self->set };
	pthread_t thread;

	SKIP_UNLESS(sysconf(_SC_NPROCESSORS_ONLN) > 1, "needs two CPUs");
	ASSERT_EQ(0, pin_to_cpu(0));
	ASSERT_EQ(0, pthread_create(&thread, NULL, watch_running_owner, &stranger));
	while (__atomic_load_n(&stranger.set, __ATOMIC_ACQUIRE))
		;
	ASSERT_EQ(0, pthread_join(thread, NULL));
	EXPECT_EQ(0, stranger.result);
	EXPECT_EQ(0, stranger.flags);
}

static void *count_and_end(void *set)
{
	if (!phipmu_open(LOOP_EVENTS, set))
		known_loop(TURNS);
	return NULL;
}

TEST_F(set, outlives_its_thread)
{
	struct phipmu *set;
	uint64_t counts[2];
	pthread_t thread;

	ASSERT_EQ(0, pthread_create(&thread, NULL, count_and_end, &set));
	ASSERT_EQ(0, pthread_join(thread, NULL));
	ASSERT_NE(NULL, set);
	ASSERT_OK(phipmu_read(set, counts));
	EXPECT_LOOP_WITHIN(counts, TURNS, slack() + THREAD_END);
}

/* Returns the number of the step that went wrong. */
static int use_sets_in_child(struct phipmu *inherited)
{
	struct phipmu *own;
	uint64_t counts[2];

	if (phipmu_read(inherited, counts) != -ESRCH || !strstr(phipmu_error(), "fork"))
		return 1;
	if (phipmu_stop(inherited) != -ESRCH)
		return 2;
	/* The new pages take the addresses of the old, which closing must leave alone. */
	if (phipmu_open(LOOP_EVENTS, &own))
		return 3;
	if (phipmu_read(inherited, counts) != -ESRCH)
		return 4;
	phipmu_close(inherited);
	if (count_loop(own, 7 * TURNS, counts) || counts[1] - 7 * TURNS > slack())
		return 5;
	return flags_of(own) == PHIPMU_RDPMC ? 0 : 6;
}

TEST_F(set, stays_with_the_parent_after_fork)
{
	uint64_t counts[2];
	pid_t child = fork();
	int status;

	if (!child)
		_exit(use_sets_in_child(self->set));
	ASSERT_EQ(child, waitpid(child, &status, 0));
	EXPECT_EQ(0, status);
	known_loop(TURNS);
	ASSERT_OK(phipmu_read(self->set, counts));
	EXPECT_LOOP(counts, TURNS);
}

TEST_F(set, says_when_it_is_multiplexed)
{
	struct phipmu_count counts[3], before[3] = { { 0 } };
	uint64_t values[3];
	struct phipmu *set;
	int partial, rounds = 0;

	ASSERT_OK(phipmu_stop(self->set));
	ASSERT_OK(phipmu_open("branches,branches,branches", &set));
	/* Until each has had a turn and a wait. */
	do {
		ASSERT_LT(rounds++, 100);
		spin_past_a_tick();
		ASSERT_EQ(PHIPMU_MULTIPLEXED, phipmu_read(set, values));
		ASSERT_EQ(PHIPMU_MULTIPLEXED, phipmu_read_full(set, counts));
		partial = 0;
		for (int i = 0; i < 3; i++) {
			ASSERT_GE(values[i], before[i].value);
			ASSERT_GE(counts[i].value, values[i]);
			/* Back on a counter, an event that has waited is still not whole. */
			if (before[i].flags == PHIPMU_MULTIPLEXED)
				ASSERT_EQ(PHIPMU_MULTIPLEXED, counts[i].flags);
			partial += counts[i].value && counts[i].flags == PHIPMU_MULTIPLEXED &&
				   counts[i].time_running < counts[i].time_enabled;
			before[i] = counts[i];
		}
	} while (partial < 3);

	/* Two of them are on a counter, and must not pass for whole counts. */
	for (int round = 0; round < 20; round++) {
		known_loop(TURNS);
		phipmu_read_full(set, counts);
		for (int i = 0; i < 3; i++)
			ASSERT_EQ(PHIPMU_MULTIPLEXED, counts[i].flags);
	}
}

TEST_F(set, takes_raw_codes_and_fields)
{
	const char *events = cpu_is_knc() ? " R16:U , CPU/event=0x12, umask=00/u,\r\n" :
					    " RC0:U , CPU/event=0xC4, umask=00/u,\r\n";
	struct phipmu *set;
	uint64_t counts[2];

	ASSERT_OK(phipmu_stop(self->set));
	ASSERT_OK(phipmu_open(events, &set));
	ASSERT_EQ(2, phipmu_size(set));
	EXPECT_STREQ(cpu_is_knc() ? "R16:U" : "RC0:U", phipmu_event_name(set, 0));
	EXPECT_EQ(NULL, phipmu_event_name(set, 2));
	ASSERT_OK(count_loop(set, TURNS, counts));
	EXPECT_LOOP(counts, TURNS);
}

TEST_F(set, counts_offcore_requests_by_name)
{
	const size_t bytes = 4 * MIB;
	void *memory = memory_in(ANY_MEMORY, bytes);
	struct phipmu *set;
	uint64_t count;

	if (cpu_is_knc()) {
		EXPECT_EQ(-ENOENT, phipmu_open("OFFCORE_RESPONSE.ANY_REQUEST.DDR", &set));
		EXPECT_NE(NULL, strstr(phipmu_error(), "is an event of Knights Landing"));
		return;
	}
	ASSERT_OK(phipmu_open("offcore_response:any_request:any_response", &set));
	stream_read(memory, bytes);
	ASSERT_OK(phipmu_read(set, &count));
	EXPECT_GE(count, bytes / LINE_BYTES * 3 / 4);
	EXPECT_LE(count, bytes / LINE_BYTES * 3);
}

TEST_F(set, refuses_with_the_cause_and_leaks_nothing)
{
	static const struct {
		const char *events, *cause;
		int error;
		bool only_knl;
	} cases[] = {
		{ " , ", "empty", EINVAL, false },
		{ "cycles,brnaches", "did you mean branches", ENOENT, false },
		{ "cpu/event=0x12", "closing slash", EINVAL, false },
		{ "cpu/event=0x100/", "event=0x100 is too large", ERANGE, false },
		{ "cpu/event=c4/", "0xc4", EINVAL, false },
		{ "gpu/event=1/", "unknown PMU", ENODEV, false },
		{ "cycles,cycles:k", "perf_event_paranoid is 2", EACCES, false },
		{ "cpu/event=0xb7,umask=1,offcore_rsp=0x58000/", "reserved bit 18", EINVAL, true },
		{ "cpu/event=0xb7,umask=1,offcore_rsp=0x8000/", "would count 0", EINVAL, true },
		{ "uncore_cha_0/event=0x11/", "whole chip", EOPNOTSUPP, true },
	};
	int files = open_files();
	char level[8];

	file_read(level, sizeof(level), "/proc/sys/kernel/perf_event_paranoid");
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct phipmu *set = self->set;

		if ((cases[i].only_knl && !cpu_is_knl()) ||
		    (cases[i].error == EACCES && strcmp(level, "2")))
			continue;
		EXPECT_EQ(-cases[i].error, phipmu_open(cases[i].events, &set));
		EXPECT_EQ(NULL, set);
		EXPECT_NE(NULL, strstr(phipmu_error(), cases[i].cause))
			TH_LOG("%s: %s", cases[i].events, phipmu_error());
	}
	EXPECT_EQ(files, open_files());
}

TEST_F(set, holds_up_to_64_events)
{
	char events[(PHIPMU_MAX_EVENTS + 1) * sizeof("page-faults,")] = "";
	int files = open_files();
	struct phipmu *set;

	for (int i = 0; i < PHIPMU_MAX_EVENTS; i++)
		strcat(events, "page-faults,");
	ASSERT_OK(phipmu_open(events, &set));
	phipmu_close(set);
	EXPECT_EQ(files, open_files());
	strcat(events, "page-faults");
	EXPECT_EQ(-E2BIG, phipmu_open(events, &set));
}

TEST_HARNESS_MAIN
