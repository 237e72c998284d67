// SPDX-License-Identifier: GPL-2.0
/* Properties of the event parser, over every event that has a name. */
#include <ctype.h>
#include <kselftest_harness.h>
#include <linux/perf_event.h>

#include "events/events.h"
#include "phipmu.h"

#define SEED		2016
#define RANDOM_EVENTS	20000

FIXTURE(parser) {
	const struct phi_catalog *catalog;
};

FIXTURE_VARIANT(parser) {
	enum phi_chip chip;
	size_t least_names;
};

FIXTURE_VARIANT_ADD(parser, knl) { PHI_KNL, 950 };
FIXTURE_VARIANT_ADD(parser, knc) { PHI_KNC, 63 + 36 };

FIXTURE_SETUP(parser)
{
	srandom(SEED);
	self->catalog = phi_catalog(variant->chip);
	ASSERT_NE(NULL, self->catalog);
	ASSERT_GE(self->catalog->size, variant->least_names);
}

FIXTURE_TEARDOWN(parser)
{
}

static bool parses_as(const char *text, const struct phi_event *expected)
{
	struct phi_event event;

	if (phi_event_parse(expected->chip, text, &event)) {
		fprintf(stderr, "# %s: %s\n", text, phipmu_error());
		return false;
	}
	if (event.unit == expected->unit && event.box == expected->box &&
	    event.type == expected->type && event.user == expected->user &&
	    event.kernel == expected->kernel &&
	    !memcmp(event.config, expected->config, sizeof(event.config)))
		return true;
	fprintf(stderr, "# %s gave %s %#lx %#lx\n", text, event.unit->pmu, event.config[0],
		event.config[1]);
	return false;
}

/* The card's BRANCHES and perf's branches differ only in letter case. */
static void write_name(const struct phi_entry *entry, enum phi_chip chip, char *text)
{
	sprintf(text, "%s%s", chip == PHI_KNC && !strcmp(entry->name, "BRANCHES") ? "knc::" : "",
		entry->name);
}

TEST_F(parser, goes_from_name_to_perf_string_and_back)
{
	phi_for_each_entry(entry, self->catalog) {
		struct phi_event event = phi_entry_event(variant->chip, entry);
		char text[PHI_MAX_EVENT_TEXT];

		write_name(entry, variant->chip, text);
		EXPECT_TRUE(parses_as(text, &event));
		phi_perf_string(&event, text);
		EXPECT_TRUE(parses_as(text, &event));
		EXPECT_TRUE(phi_entry_names(entry, &event));
		EXPECT_EQ(0, phi_offcore_check(&event));
		if (event.type == PERF_TYPE_RAW)
			EXPECT_EQ(0, phi_stray_bits(&event, 0) | phi_stray_bits(&event, 1));
	}
}

TEST_F(parser, takes_any_case_separator_and_spacing)
{
	phi_for_each_entry(entry, self->catalog) {
		struct phi_event event = phi_entry_event(variant->chip, entry);
		char name[PHI_MAX_EVENT_TEXT], text[PHI_MAX_EVENT_TEXT] = " ";

		write_name(entry, variant->chip, name);
		for (const char *letter = name; *letter; letter++) {
			static const char *const separators[] = { ".", ":", " : ", "_" };

			if (*letter == '.')
				strcat(text, separators[random() % ARRAY_SIZE(separators)]);
			else
				phi_append(text, sizeof(text), "%c",
					   random() % 2 ? tolower(*letter) : toupper(*letter));
		}
		strcat(text, "\r\n");
		EXPECT_TRUE(parses_as(text, &event));
	}
}

TEST_F(parser, takes_no_short_unit_mask_for_modifiers)
{
	phi_for_each_entry(entry, self->catalog) {
		struct phi_event event = phi_entry_event(variant->chip, entry);
		char text[PHI_MAX_EVENT_TEXT], *mask = strrchr(strcpy(text, entry->name), '.');
		size_t length = mask ? strlen(++mask) : 0;

		for (int small = 0; length && length <= 4 && small < 1 << length; small++) {
			for (size_t i = 0; i < length; i++)
				mask[i] = small & 1 << i ? tolower(mask[i]) : toupper(mask[i]);
			EXPECT_TRUE(parses_as(text, &event));
		}
	}
}

TEST_F(parser, suggests_a_name_after_a_slip)
{
	phi_for_each_entry(entry, self->catalog) {
		char text[PHI_MAX_EVENT_TEXT];
		struct phi_event event;
		char *slip;

		if (random() % 10)
			continue;
		strcpy(text, entry->name);
		slip = text + random() % strlen(text);
		if (!isalpha(*slip))
			continue;
		*slip = '#';
		EXPECT_EQ(-ENOENT, phi_event_parse(variant->chip, text, &event));
		EXPECT_EQ(PHI_E_EVENT_MISSPELT, phi_last_error()->cause);
		EXPECT_NE(NULL, strstr(phipmu_error(), "did you mean"))
			TH_LOG("%s", phipmu_error());
	}
}

static uint64_t random_bits(void)
{
	return (uint64_t)random() << 42 ^ (uint64_t)random() << 21 ^ random();
}

TEST_F(parser, goes_from_any_code_to_perf_string_and_back)
{
	const struct phi_unit *units = phi_units(variant->chip);
	size_t unit_count = 0;

	while (units[unit_count].pmu)
		unit_count++;
	for (int i = 0; i < RANDOM_EVENTS; i++) {
		struct phi_event event = {
			.chip = variant->chip,
			.unit = &units[random() % unit_count],
			.type = PERF_TYPE_RAW,
			.config = { random_bits(), random_bits() },
		};
		char text[PHI_MAX_EVENT_TEXT];

		event.box = event.unit->boxes > 1 ? random() % event.unit->boxes : PHI_ALL_BOXES;
		event.user = !event.unit->boxes && random() % 2;
		event.kernel = !event.unit->boxes && random() % 2;
		event.config[0] &= ~phi_control_bits(&event);
		for (int word = 0; i % 4 && word < 2; word++)
			event.config[word] &= ~phi_stray_bits(&event, word);
		phi_perf_string(&event, text);
		ASSERT_TRUE(parses_as(text, &event));
	}
}

TEST(every_cause_has_words_of_its_own)
{
	static char messages[PHI_CAUSES][PHI_MAX_EVENT_TEXT];

	for (enum phi_cause cause = PHI_E_NONE + 1; cause < PHI_CAUSES; cause++) {
		EXPECT_EQ(-EIO, phi_fail(EIO, cause, .subject = "subject", .hint = "hint"));
		strcpy(messages[cause], phipmu_error());
		EXPECT_EQ(NULL, strpbrk(messages[cause], "{}"))
			TH_LOG("%s", messages[cause]);
		for (enum phi_cause earlier = PHI_E_NONE; earlier < cause; earlier++)
			EXPECT_STRNE(messages[earlier], messages[cause]);
	}
}

TEST_HARNESS_MAIN
