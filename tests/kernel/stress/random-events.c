// SPDX-License-Identifier: GPL-2.0
/*
 * Random events and groups from several processes, while CPUs come and go, the
 * uncore module is reloaded, and captures run. A reference counter must stay
 * exact throughout. STRESS_EVENTS and STRESS_SEED set the size and the seed.
 */
#include <err.h>
#include <stdatomic.h>
#include <sys/param.h>

#include "harness.h"
#include "lib/random-event.h"

#define WORKERS		3
#define LARGEST_GROUP	5
#define DEFAULT_EVENTS	3000
#define REFERENCE_TURNS	100000
#define MODULE		"phi_uncore"
#define CAPTURE		"phipmu capture -e uncore_cha/event=0x11,umask=0x1/ --boxes 0-3 " \
			"--period 100us --duration 5ms -o /tmp/stress.capture"

/* No event gets near this in a moment; a wrap or a read of all ones does. */
#define IMPLAUSIBLE_COUNT (1ULL << 38)

/* The disturbances keep pace with the workers, however fast the machine is. */
#define EVENTS_PER_HOTPLUG	500
#define EVENTS_PER_CAPTURE	1000
#define EVENTS_PER_RELOAD	10000
#define FEWEST_DISTURBANCES	3
#define CAPTURE_TRIES		200

/* The header page, and one for samples. */
#define RING_BYTES		(2 * 4096)

struct member {
	struct perf_event_attr attr;
	int fd;
	struct perf_event_mmap_page *ring;
};

struct progress {
	atomic_long tried, opened, counted, sampled;
	atomic_int hotplugs_begun, hotplugs, reloads, captures, references;
	atomic_int disturbers;
	atomic_bool release_uncore, failed;
};

static struct progress *progress;
static long wanted;
static int cpus;

static long setting(const char *name, long fallback)
{
	return getenv(name) ? atol(getenv(name)) : fallback;
}

static bool working(void)
{
	return !progress->failed && (progress->tried < wanted || progress->disturbers);
}

static void reject(const struct perf_event_attr *attr, const char *problem, long long value)
{
	errx(EXIT_FAILURE, "type %u config %#llx config1 %#llx period %llu: %s %lld",
	     attr->type, attr->config, attr->config1, attr->sample_period, problem, value);
}

static bool proper_errno(int error)
{
	if (error == ENOSPC)
		return !kernel_has("full-group-einval");
	if (error == E2BIG)
		return !kernel_has("branch-stack");
	return error == EINVAL || error == ENOENT || error == EOPNOTSUPP || error == ENODEV;
}

static bool open_member(struct member *member, pid_t pid, int cpu, int leader)
{
	struct perf_event_attr *attr = &member->attr;

	attr->disabled = leader < 0;
	member->fd = event_open(attr, pid, cpu, leader);
	if (member->fd < 0 && !proper_errno(-member->fd))
		reject(attr, "open failed with errno", -member->fd);
	if (member->fd < 0)
		return false;

	member->ring = NULL;
	if (attr->sample_period && !attr->inherit) {
		member->ring = mmap(NULL, RING_BYTES, PROT_READ, MAP_SHARED, member->fd, 0);
		if (member->ring == MAP_FAILED)
			reject(attr, "mmap failed with errno", errno);
	}
	return true;
}

static void close_member(struct member *member)
{
	if (member->ring) {
		progress->sampled += member->ring->data_head != 0;
		munmap(member->ring, RING_BYTES);
	}
	close(member->fd);
}

static struct event_count read_member(const struct member *member)
{
	struct event_count count;
	int error = event_read(member->fd, &count);

	if (error)
		reject(&member->attr, "read failed with errno", -error);
	return count;
}

static void check_count(const struct member *member, int hotplugs_before)
{
	struct event_count count = read_member(member);
	const struct perf_event_attr *attr = &member->attr;

	if (count.value >= IMPLAUSIBLE_COUNT)
		reject(attr, "counted", count.value);
	progress->counted += count.value != 0;

	if (!kernel_has("exact-times"))
		return;
	/* From two reads, since the perf core does not fetch the two times at once. */
	if (count.time_running > read_member(member).time_enabled)
		reject(attr, "ran for longer than it was enabled:", count.time_running);
	/* A box that is moving to another CPU starts its new events only afterwards. */
	if (count.time_running && always_counts(attr) && !read_member(member).value &&
	    progress->hotplugs_begun == hotplugs_before)
		reject(attr, "counted nothing in nanoseconds:", count.time_running);
}

static bool may_lose_counts(const struct member *group, int members)
{
	while (members--) {
		if (may_follow_counter_0(&group[members].attr))
			return true;
	}
	return false;
}

static void try_group(void)
{
	int type = cpu_is_knl() && !progress->release_uncore && one_in(2) ?
		   random_uncore_type() : -1;
	bool per_task = one_in(type < 0 ? 2 : 40);
	int cpu = per_task && !one_in(4) ? -1 : (int)random_below(cpus);
	int size = one_in(2) ? 1 : 1 + random_below(LARGEST_GROUP);
	int hotplugs_before = progress->hotplugs, members = 0;
	struct member group[LARGEST_GROUP];
	bool fragile;

	for (int i = 0; i < size; i++) {
		if (type < 0 || one_in(40))
			random_core_event(&group[members].attr);
		else
			random_uncore_event(&group[members].attr, type);
		members += open_member(&group[members], per_task ? 0 : -1, cpu,
				       members ? group[0].fd : -1);
	}
	progress->tried += size;
	progress->opened += members;
	if (!members)
		return;

	event_enable(group[0].fd);
	known_loop(one_in(10) ? 100000 : 100);
	/* Reads of such a group rightly fail once a member has gone. */
	fragile = may_lose_counts(group, members);
	for (int i = 0; fragile && i < members; i++)
		check_count(&group[i], hotplugs_before);
	if (one_in(4))
		event_disable(group[random_below(members)].fd);
	/* From a random member on, so that a leader sometimes goes first. */
	for (int i = 0, first = random_below(members); i < members; i++) {
		if (!fragile)
			check_count(&group[(first + i) % members], hotplugs_before);
		close_member(&group[(first + i) % members]);
	}
}

static void open_events(void)
{
	while (working())
		try_group();
}

static __attribute__((__noinline__, __noclone__)) uint64_t count_loop(int fd, uint64_t turns)
{
	uint64_t before = event_value(fd);

	known_loop(turns);
	return event_value(fd) - before;
}

/* Pinned, so that it keeps its counter while the others compete for the rest. */
static void count_reference(void)
{
	struct perf_event_attr attr;
	uint64_t expected, counted;
	int fd;

	event_init(&attr, PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS);
	attr.exclude_kernel = 1;
	attr.pinned = 1;
	fd = event_open(&attr, 0, -1, -1);
	if (fd < 0 || event_enable(fd))
		reject(&attr, "the reference does not start:", fd);

	expected = count_loop(fd, 1) + (REFERENCE_TURNS - 1) * LOOP_BRANCHES;
	for (; working(); progress->references++) {
		counted = count_loop(fd, REFERENCE_TURNS);
		if (counted != expected)
			reject(&attr, "the reference is off by", counted - expected);
		usleep(10000);
	}
}

static void replug_cpu(void)
{
	int first = access("/sys/devices/system/cpu/cpu0/online", F_OK) ? 1 : 0;
	int cpu = first + random_below(cpus - first);

	progress->hotplugs_begun++;
	if (cpu_set_online(cpu, false) || cpu_set_online(cpu, true))
		errx(EXIT_FAILURE, "cannot take CPU %d offline and back", cpu);
	progress->hotplugs++;
}

/* The first tries meet open events, and must be refused. */
static void reload_module(void)
{
	for (int tries = 0; system("rmmod " MODULE " 2>/dev/null"); tries++) {
		if (tries == 1000)
			errx(EXIT_FAILURE, "the module stays busy without events");
		progress->release_uncore = tries > 1;
	}
	progress->release_uncore = false;
	if (system("modprobe " MODULE))
		errx(EXIT_FAILURE, "the module does not load again");
	progress->reloads++;
}

static bool uncore_is_module(void)
{
	return !access("/sys/module/" MODULE "/refcnt", F_OK);
}

static void disturb(void (*disturbance)(void), long events_apart)
{
	long rounds = MAX(wanted / events_apart, FEWEST_DISTURBANCES);

	for (int round = 0; round < rounds && working(); round++) {
		while (progress->tried < wanted / rounds * round && working())
			usleep(20000);
		disturbance();
	}
	progress->disturbers--;
}

/* It is refused, while the module is away or its CPU is offline. */
static void take_trace(void)
{
	for (int tries = 0; tries < CAPTURE_TRIES; tries++) {
		int status = system(CAPTURE);

		if (!status) {
			progress->captures++;
			return;
		}
		if (!WIFEXITED(status) || WEXITSTATUS(status) > 2)
			errx(EXIT_FAILURE, "phipmu ended with wait status %#x", status);
		usleep(300000);
	}
	errx(EXIT_FAILURE, "no capture succeeds");
}

static void keep_replugging(void)
{
	disturb(replug_cpu, EVENTS_PER_HOTPLUG);
}

static void keep_reloading(void)
{
	disturb(reload_module, EVENTS_PER_RELOAD);
}

static void keep_capturing(void)
{
	disturb(take_trace, EVENTS_PER_CAPTURE);
}

static void spawn(void (*job)(void))
{
	unsigned int seed = random_below(1U << 30);
	pid_t child;

	fflush(NULL);
	child = fork();
	if (child < 0)
		err(EXIT_FAILURE, "fork");
	if (child)
		return;
	random_seed(seed);
	job();
	exit(EXIT_SUCCESS);
}

/* STRESS_EVENTS can make it long. */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 7200

TEST(each_counts_or_is_refused_and_a_reference_stays_exact)
{
	int status;

	SKIP_UNLESS_MODEL();
	cpus = cpu_count();
	wanted = setting("STRESS_EVENTS", DEFAULT_EVENTS);
	random_seed(setting("STRESS_SEED", 1));
	progress = mmap(NULL, sizeof(*progress), PROT_READ | PROT_WRITE,
			MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	ASSERT_NE(MAP_FAILED, progress);

	progress->disturbers = 1 + uncore_is_module() + cpu_is_knl();
	spawn(count_reference);
	/* On older kernels a pinned event that is enabled late does not displace the others. */
	while (!progress->references) {
		ASSERT_EQ(0, waitpid(-1, NULL, WNOHANG));
		usleep(10000);
	}
	spawn(keep_replugging);
	if (uncore_is_module())
		spawn(keep_reloading);
	if (cpu_is_knl())
		spawn(keep_capturing);
	for (int i = 0; i < WORKERS; i++)
		spawn(open_events);
	while (wait(&status) > 0)
		progress->failed = progress->failed || status;
	EXPECT_FALSE(progress->failed);

	TH_LOG("%ld tried, %ld opened, %ld counted, %ld sampled",
	       progress->tried, progress->opened, progress->counted, progress->sampled);
	TH_LOG("%d hotplugs, %d reloads, %d captures, %d exact references",
	       progress->hotplugs, progress->reloads, progress->captures, progress->references);
	/* A driver that refused everything would have passed so far. */
	EXPECT_GT(progress->opened, wanted / 5);
	EXPECT_GT(progress->counted, wanted / 20);
	EXPECT_GT(progress->sampled, wanted / 5000);
	EXPECT_GT(progress->references, 1);
	EXPECT_GT(progress->hotplugs, 0);
	EXPECT_EQ(uncore_is_module(), progress->reloads > 0);
	EXPECT_EQ(cpu_is_knl(), progress->captures > 0);
}

TEST_HARNESS_MAIN
