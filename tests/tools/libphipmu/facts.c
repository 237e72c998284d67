// SPDX-License-Identifier: GPL-2.0
/* What tools/lib knows of the chip, held against what the kernel does. */
#include <fcntl.h>
#include <inttypes.h>
#include <sys/ioctl.h>

#include "harness.h"
#include "kernel/kernel.h"

#define SEED		2016
#define RANDOM_VALUES	4000
#define MAX_GROUP	8

/* The kernel prints ten of these in that time. */
#define WARNING			"can match nothing"
#define RATE_LIMIT_SECONDS	5

static struct phi_event raw_event(const struct phi_unit *unit, uint64_t config)
{
	return (struct phi_event) {
		.chip = phi_this_chip(),
		.unit = unit,
		.box = unit->boxes ? (int)unit->boxes - 1 : PHI_ALL_BOXES,
		.type = PERF_TYPE_RAW,
		.config = { config },
	};
}

static int open_event(const struct phi_event *event, int leader)
{
	struct phi_attr attr;
	struct phi_box box;

	phi_attr_init(&attr, event);
	if (leader >= 0)
		attr.flags &= ~PHI_ATTR_DISABLED;
	if (!event->unit->boxes)
		return phi_perf_open(&attr, 0, -1, leader);
	if (!phi_find_box(event->unit, event->box, &box))
		return -ENODEV;
	attr.type = box.type;
	return phi_perf_open(&attr, -1, box.cpu, leader);
}

/* How large a group of @first and copies of @rest gets before EINVAL; or another error. */
static int largest_group(const struct phi_event *first, const struct phi_event *rest)
{
	int fds[MAX_GROUP], size = 0, fd = open_event(first, -1);

	for (; fd >= 0 && size < MAX_GROUP - 1; fd = open_event(rest, fds[0]))
		fds[size++] = fd;
	close(fd);
	for (int i = size - 1; i >= 0; i--)
		close(fds[i]);
	return fd >= 0 || fd == -EINVAL ? size : fd;
}

FIXTURE(facts) {
	enum phi_chip chip;
};

FIXTURE_SETUP(facts)
{
	self->chip = phi_this_chip();
	SKIP_UNLESS(self->chip && phi_core_driver_is_ours(self->chip), "needs our driver");
	/* A real machine may lack boxes, and its watchdog may hold a counter. */
	SKIP_UNLESS_MODEL();
}

FIXTURE_TEARDOWN(facts)
{
}

static void write_format(const struct phi_field *field, char *text)
{
	text += sprintf(text, "%s:%d", field->word ? "config1" : "config", field->low);
	if (field->high != field->low)
		sprintf(text, "-%d", field->high);
}

TEST_F(facts, fields_are_those_in_sysfs)
{
	phi_for_each_unit(unit, self->chip) {
		char pmu[PHI_MAX_NAME], ours[32], theirs[32];
		size_t count = 0;
		glob_t files;

		phi_box_name(unit, 0, pmu);
		for (const struct phi_field *field = unit->fields; field->name; field++, count++) {
			write_format(field, ours);
			phi_read_file(theirs, sizeof(theirs), PHI_PMU_DIRECTORY "/%s/format/%s", pmu,
				      field->name);
			EXPECT_STREQ(ours, theirs)
				TH_LOG("%s of %s", field->name, pmu);
		}
		/* The core also lists fields that only other Intel chips have. */
		phi_glob(&files, PHI_PMU_DIRECTORY "/%s/format/*", pmu);
		EXPECT_TRUE(!unit->boxes || count == files.gl_pathc)
			TH_LOG("%s has %zu fields", pmu, files.gl_pathc);
		globfree(&files);
	}
}

static unsigned int pci_functions(uint16_t device)
{
	unsigned int count = 0;
	char id[16];
	glob_t files;

	phi_glob(&files, "/sys/bus/pci/devices/*/device");
	for (size_t i = 0; i < files.gl_pathc; i++) {
		phi_read_file(id, sizeof(id), "%s", files.gl_pathv[i]);
		count += strtoul(id, NULL, 16) == device;
	}
	globfree(&files);
	return count;
}

TEST_F(facts, boxes_are_those_in_sysfs)
{
	size_t expected = 0;
	glob_t pmus;

	phi_for_each_unit(unit, self->chip) {
		struct phi_box box;

		for (unsigned int number = 0; number < unit->boxes; number++, expected++)
			EXPECT_TRUE(phi_find_box(unit, number, &box))
				TH_LOG("%s", box.name);
		if (unit->pci_device)
			EXPECT_EQ(unit->boxes, pci_functions(unit->pci_device));
	}
	/* libpfm4's second name for uncore_imc_uclk. */
	expected += phi_glob(&pmus, PHI_PMU_DIRECTORY "/uncore_mc_uclk_*");
	globfree(&pmus);
	EXPECT_EQ(expected, phi_glob(&pmus, PHI_PMU_DIRECTORY "/uncore_*"));
	globfree(&pmus);
}

TEST_F(facts, an_event_reaches_the_select_register)
{
	const uint64_t code = 0x12;

	ASSERT_EQ(0, pin_to_cpu(0));
	phi_for_each_unit(unit, self->chip) {
		struct phi_event event = raw_event(unit, code);
		uint32_t msr = unit->select_msr + (unit->boxes ? event.box : 0) * unit->msr_stride;
		uint64_t select = 0;
		int fd, found = 0;

		if (unit->pci_device)
			continue;
		fd = open_event(&event, -1);
		ASSERT_EQ(0, ioctl(fd, PERF_EVENT_IOC_ENABLE, 0));
		for (unsigned int counter = 0; counter < unit->counters; counter++) {
			EXPECT_EQ(0, msr_read(0, msr + counter, &select));
			found += (select & PHI_SELECT_CODE) == code && select & PHI_SELECT_ENABLE;
		}
		EXPECT_EQ(1, found)
			TH_LOG("%s", unit->pmu);
		close(fd);
	}
}

static int copies_that_fit(const struct phi_event *event)
{
	if (phi_event_check(event) || phi_watches_counter_0(event))
		return 0;
	return __builtin_popcount(phi_event_counters(event)) ?: 1;
}

static bool groups_agree(const struct phi_event *event)
{
	int size = largest_group(event, event);

	if (size != copies_that_fit(event))
		printf("# %s, config %#" PRIx64 ", config1 %#" PRIx64 ": %d fit, not %d\n",
		       event->unit->pmu, event->config[0], event->config[1], size,
		       copies_that_fit(event));
	return size == copies_that_fit(event);
}

TEST_F(facts, a_group_holds_as_many_copies_as_an_event_has_counters)
{
	static const uint64_t umasks[] = { 0x01, PHI_KNC_UMASK_L2, 0x20 };

	phi_for_each_unit(unit, self->chip) {
		const struct phi_field *umask = phi_field_named(unit, "umask");

		for (uint64_t i = 0; i < 256 * (umask ? ARRAY_SIZE(umasks) : 1); i++) {
			struct phi_event event = raw_event(unit, i % 256);

			event.config[0] |= umask ? umasks[i / 256] << 8 : 0;
			EXPECT_TRUE(groups_agree(&event));
		}
	}
}

/* The fixed counters' codes, offcore and the TOR, each with every other bit. */
TEST_F(facts, codes_with_rules_of_their_own_agree_bit_by_bit)
{
	static const uint64_t cores[][2] = {
		{ 0x000 }, { 0x100 }, { 0x200 }, { 0x300 }, { 0x1b7, 0x18000 },
		{ 0x1b7, 0x10100 }, { 0x2b7, 0x4000000001 },
	};
	static const uint64_t boxes[][2] = { { 0xff }, { 0x3135 } };

	phi_for_each_unit(unit, self->chip) {
		for (size_t i = 0; i < (unit->boxes ? ARRAY_SIZE(boxes) : ARRAY_SIZE(cores)); i++) {
			/* Bit 7 stands for none. */
			for (int bit = 7; bit < (unit->boxes ? 128 : 64); bit++) {
				struct phi_event event = raw_event(unit, 0);

				memcpy(event.config, unit->boxes ? boxes[i] : cores[i],
				       sizeof(event.config));
				event.config[bit / 64] ^= bit > 7 ? BIT_ULL(bit % 64) : 0;
				EXPECT_TRUE(groups_agree(&event));
			}
		}
	}
}

/* Copies alone would not tell one counter from another. */
TEST_F(facts, constrained_events_compete_for_the_same_counters)
{
	phi_for_each_unit(unit, self->chip) {
		const struct phi_constraint *all = unit->constraints;

		for (const struct phi_constraint *one = all; one && one->mask; one++) {
			for (const struct phi_constraint *other = all; other->mask; other++) {
				struct phi_event first = raw_event(unit, one->code);
				struct phi_event rest = raw_event(unit, other->code);
				int size = __builtin_popcount(one->counters | other->counters);

				if (!one->watches_counter_0 && !other->watches_counter_0)
					EXPECT_EQ(size, largest_group(&first, &rest));
			}
		}
	}
}

TEST_F(facts, event_0x1f_opens_only_after_one_that_it_can_watch)
{
	struct phi_event watcher;

	SKIP_UNLESS(self->chip == PHI_KNL, "needs Knights Landing");
	EXPECT_TRUE(phi_uncore_driver_can("counter0-occupancy"));
	ASSERT_EQ(0, phi_event_parse(PHI_KNL, "uncore_cha_37/event=0x1f,thresh=1/", &watcher));
	ASSERT_TRUE(phi_watches_counter_0(&watcher));
	EXPECT_EQ(0, largest_group(&watcher, &watcher));
	for (uint64_t code = 0; code <= PHI_SELECT_EVENT; code++) {
		struct phi_event leader = raw_event(watcher.unit, 0x100 | code);
		int watchers = phi_find_watched(&watcher, &leader, 1) < 0 ? 0 :
			       __builtin_popcount(phi_event_counters(&watcher));

		if (copies_that_fit(&leader))
			EXPECT_EQ(1 + watchers, largest_group(&leader, &watcher))
				TH_LOG("after event %#" PRIx64, code);
	}
}

static bool offcore_verdicts_agree(uint64_t value)
{
	int expected = phi_offcore_judge(value) == OFFCORE_REFUSED ? -EINVAL : 0;

	for (int second = 0; second < 2; second++) {
		struct phi_event event = raw_event(phi_units(PHI_KNL),
						   second ? OFFCORE_EVENT_1 : OFFCORE_EVENT_0);
		struct phi_attr attr;
		int error;

		event.config[1] = value;
		phi_attr_init(&attr, &event);
		error = phi_perf_try(&attr, -1);
		if (error != expected) {
			printf("# offcore value %#" PRIx64 " gave %d, not %d\n", value, error,
			       expected);
			return false;
		}
	}
	return true;
}

/* Reads the log to its end. */
static bool kernel_has_warned(int log)
{
	char record[1024];
	bool warned = false;
	ssize_t length;

	while ((length = read(log, record, sizeof(record))) > 0)
		warned |= !!memmem(record, length, WARNING, strlen(WARNING));
	return warned;
}

TEST_F(facts, both_warn_of_the_same_offcore_values)
{
	static const uint64_t supplier_or_snoop_alone[] = { 0x208000, 0x80008000 };
	int log = open("/dev/kmsg", O_RDONLY | O_NONBLOCK);

	SKIP_UNLESS(self->chip == PHI_KNL, "needs Knights Landing");
	ASSERT_LE(0, lseek(log, 0, SEEK_END));
	for (size_t i = 0; i < ARRAY_SIZE(supplier_or_snoop_alone); i++) {
		sleep(RATE_LIMIT_SECONDS + 1);
		for (int bit = 16; bit <= 38; bit++) {
			uint64_t value = supplier_or_snoop_alone[i] ^ BIT_ULL(bit);

			EXPECT_TRUE(offcore_verdicts_agree(value));
			EXPECT_EQ(phi_offcore_judge(value) == OFFCORE_MATCHES_NOTHING,
				  kernel_has_warned(log))
				TH_LOG("%#" PRIx64, value);
		}
	}
}

TEST_F(facts, offcore_verdicts_agree_bit_by_bit)
{
	static const uint64_t bases[] = {
		0, 0x1, 0x100, 0x10000, 0x18000, 0x20020, 0x608000, 0x180608000, 0x4000000001,
	};

	SKIP_UNLESS(self->chip == PHI_KNL, "needs Knights Landing");
	for (size_t i = 0; i < ARRAY_SIZE(bases); i++) {
		EXPECT_TRUE(offcore_verdicts_agree(bases[i]));
		for (int bit = 0; bit < 64; bit++)
			EXPECT_TRUE(offcore_verdicts_agree(bases[i] ^ BIT_ULL(bit)));
	}
}

TEST_F(facts, offcore_verdicts_agree_on_random_values)
{
	int seen[OFFCORE_REFUSED + 1] = { 0 };

	SKIP_UNLESS(self->chip == PHI_KNL, "needs Knights Landing");
	srandom(SEED);
	for (int i = 0; i < RANDOM_VALUES; i++) {
		uint64_t value = 0;

		/* Few bits, or nearly every value would have a reserved one. */
		for (int bits = 1 + random() % 8; bits; bits--)
			value |= BIT_ULL(random() % 40);
		seen[phi_offcore_judge(value)]++;
		ASSERT_TRUE(offcore_verdicts_agree(value));
	}
	for (size_t verdict = 0; verdict < ARRAY_SIZE(seen); verdict++)
		EXPECT_LT(RANDOM_VALUES / 10, seen[verdict]);
}

TEST_HARNESS_MAIN
