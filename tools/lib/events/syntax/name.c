// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

#include "events/names/aliases.h"
#include "events/names/catalog.h"
#include "events/names/generic.h"
#include "events/names/key.h"
#include "events/names/likwid-names.h"
#include "events/names/offcore-names.h"
#include "name.h"

#define MAX_WORDS	32

/* "EVENT.UMASK:UMASK:MODIFIER", taken apart. */
struct words {
	char text[PHI_MAX_EVENT_TEXT];
	char name[PHI_MAX_EVENT_TEXT];	/* the names again, joined by dots */
	const char *names[MAX_WORDS], *modifiers[MAX_WORDS];
	int name_count, modifier_count;
	bool colon_between_names;	/* which only libpfm4 writes */
};

static bool is_modifier(const struct words *before, const char *word)
{
	if (!before->name_count)
		return false;
	/* Of all unit masks, only these two can be spelt like modifiers. */
	if ((!strcasecmp(word, "up") && strcasestr(before->name, "ring")) ||
	    (!strcasecmp(word, "bus") && strcasestr(before->name, "unhalted")))
		return false;
	return !strcasecmp(word, "up") || phi_is_modifier(word);
}

static int split(const char *text, struct words *words)
{
	char *rest = words->text, *word;

	snprintf(words->text, sizeof(words->text), "%s", text);
	while ((word = strsep(&rest, ".:"))) {
		bool after_colon = word > words->text && text[word - words->text - 1] == ':';

		word = phi_trim(word);
		/* perf lets an event end in a colon. */
		if (!*word && after_colon && !rest && words->name_count)
			break;
		if (!*word)
			return phi_fail(EINVAL, PHI_E_NAME_MISSING);
		if (words->name_count + words->modifier_count == MAX_WORDS)
			return phi_fail(E2BIG, PHI_E_NAME_TOO_MANY_PARTS, .limit = MAX_WORDS);
		if (is_modifier(words, word)) {
			words->modifiers[words->modifier_count++] = word;
			continue;
		}
		phi_append(words->name, sizeof(words->name), "%s%s",
			   words->name_count ? "." : "", word);
		words->names[words->name_count++] = word;
		words->colon_between_names |= after_colon;
	}
	return 0;
}

/* The manuals leave out the prefix that tells the box: "UNC_H_", "UNC_M2P_". */
static const char *without_box_prefix(const char *key)
{
	const char *end = strncmp(key, "UNC_", 4) ? NULL : strchr(key + 4, '_');

	return end ? end + 1 : key;
}

static bool same_key(const char *entry_key, const char *key)
{
	return !strcmp(entry_key, key) || !strcmp(without_box_prefix(entry_key), key);
}

/* Whether @entry is one of the unit masks of the event @key. */
static bool is_umask_of(const struct phi_entry *entry, const char *key)
{
	char event[PHI_MAX_NAME], event_key[PHI_MAX_EVENT_TEXT];
	int length = strcspn(entry->name, ".");

	if (!entry->name[length])
		return false;
	snprintf(event, sizeof(event), "%.*s", length, entry->name);
	phi_name_key(event, event_key);
	return same_key(event_key, key);
}

struct search {
	const struct phi_catalog *catalog;
	const struct phi_unit *only;
};

/* With a PMU in front, as in "knc::BRANCHES", the chip's own event is meant. */
static bool in_scope(const struct search *search, const struct phi_entry *entry)
{
	return !search->only || (entry->unit == search->only && entry->type == PERF_TYPE_RAW);
}

static int ambiguous(const char *name, const struct phi_entry *one, const struct phi_entry *other)
{
	char both[PHI_MAX_HINT];

	snprintf(both, sizeof(both), "%s or %s", one->name, other->name);
	return phi_fail(EINVAL, PHI_E_NAME_AMBIGUOUS, .subject = name, .hint = both);
}

/* Returns -ENOENT without recording an error. */
static int find(const struct search *search, const char *name, const struct phi_entry **found)
{
	char key[PHI_MAX_EVENT_TEXT];

	*found = NULL;
	phi_name_key(name, key);
	phi_for_each_entry(entry, search->catalog) {
		if (!in_scope(search, entry) || !same_key(entry->key, key))
			continue;
		if (*found)
			return ambiguous(name, *found, entry);
		*found = entry;
	}
	return *found ? 0 : -ENOENT;
}

static int find_default(const struct search *search, const char *name,
			const struct phi_entry **found)
{
	char key[PHI_MAX_EVENT_TEXT], choices[PHI_MAX_HINT] = "";

	phi_name_key(name, key);
	phi_for_each_entry(entry, search->catalog) {
		if (!in_scope(search, entry) || !is_umask_of(entry, key))
			continue;
		*found = entry;
		if (entry->is_default)
			return 0;
		if (strlen(choices) + strlen(strchr(entry->name, '.')) + 1 < sizeof(choices))
			phi_append(choices, sizeof(choices), " %s", strchr(entry->name, '.'));
	}
	if (!*choices)
		return -ENOENT;
	return phi_fail(EINVAL, PHI_E_UMASK_NEEDED, .subject = name, .hint = choices);
}

/* perf takes one without its PMU too. */
static int find_alias(enum phi_chip chip, const struct phi_unit *only, const char *name,
		      struct phi_entry *sum)
{
	char example[PHI_MAX_HINT] = "";
	uint64_t config;

	phi_for_each_unit(unit, chip) {
		if ((only && unit != only) || !phi_find_alias(unit, name, &config))
			continue;
		if (*example)
			return phi_fail(EINVAL, PHI_E_ALIAS_AMBIGUOUS, .subject = name,
					.hint = example);
		phi_append(example, sizeof(example), "%s/%s/", unit->pmu, name);
		*sum = (struct phi_entry) { .unit = unit, .type = PERF_TYPE_RAW, .config = { config } };
	}
	return *example ? 0 : -ENOENT;
}

/* Unit masks add up only where each has bits of its own. One may be repeated, by any name. */
static int combine_umasks(const struct search *search, const struct words *words,
			  struct phi_entry *sum)
{
	const struct phi_entry *entries[MAX_WORDS];
	int count = 0;

	for (int i = 1; i < words->name_count; i++) {
		char name[PHI_MAX_EVENT_TEXT];
		int error, same = 0;

		snprintf(name, sizeof(name), "%s.%s", words->names[0], words->names[i]);
		error = find(search, name, &entries[count]);
		if (error)
			return error;
		while (entries[same]->config[0] != entries[count]->config[0])
			same++;
		count += same == count;
		*sum = *entries[0];
	}
	for (int i = 0; count > 1 && i < count; i++) {
		uint64_t umask = entries[i]->config[0] >> 8, before = sum->config[0] >> 8;
		uint64_t shared = i ? umask & before : 0;

		/* In a box, one that holds another, as ALL holds RD, counts both. */
		if (sum->unit->boxes && (shared == umask || shared == before))
			shared = 0;
		if (!umask || umask > 0xff || shared)
			return phi_fail(EINVAL, PHI_E_UMASK_STANDS_ALONE, .subject = entries[i]->name);
		sum->config[0] |= entries[i]->config[0];
	}
	return 0;
}

/* libpfm4's "EVENT:0x7e", which may have named unit masks before the number. */
static int find_with_number(const struct search *search, const struct words *words,
			    struct phi_entry *sum)
{
	const char *last = words->names[words->name_count - 1];
	struct words named = *words;
	char key[PHI_MAX_EVENT_TEXT];
	int error = -ENOENT;
	uint64_t umask;

	if (!--named.name_count || strncasecmp(last, "0x", 2) || !phi_parse_number(last, &umask))
		return -ENOENT;
	phi_name_key(words->names[0], key);
	phi_for_each_entry(entry, search->catalog) {
		if (!in_scope(search, entry) || entry->type != PERF_TYPE_RAW ||
		    !(same_key(entry->key, key) || is_umask_of(entry, key)))
			continue;
		*sum = *entry;
		sum->config[0] &= strchr(entry->name, '.') ? PHI_SELECT_EVENT : ~0ULL;
		error = named.name_count > 1 ? combine_umasks(search, &named, sum) : 0;
		break;
	}
	if (!error && umask > 0xff)
		return phi_fail(ERANGE, PHI_E_VALUE_TOO_LARGE, .subject = "umask", .value = umask,
				.limit = 0xff);
	sum->config[0] |= error ? 0 : umask << 8;
	return error;
}

static size_t edit_distance(const char *typed, const char *known)
{
	size_t row[PHI_MAX_NAME], length = strlen(known);

	for (size_t j = 0; j <= length; j++)
		row[j] = j;
	for (; *typed; typed++) {
		size_t diagonal = row[0]++;

		for (size_t j = 1; j <= length; j++) {
			size_t replaced = diagonal + (*typed != known[j - 1]);
			size_t moved = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);

			diagonal = row[j];
			row[j] = replaced < moved ? replaced : moved;
		}
	}
	return row[length];
}

static const struct phi_entry *nearest(const struct search *search, const char *name)
{
	const struct phi_entry *best = NULL;
	char key[PHI_MAX_EVENT_TEXT];
	size_t limit;

	phi_name_key(name, key);
	if (strlen(key) >= PHI_MAX_NAME)
		return NULL;
	limit = 2 + strlen(key) / 4;
	phi_for_each_entry(entry, search->catalog) {
		const char *forms[2] = { entry->key, without_box_prefix(entry->key) };

		for (int i = 0; in_scope(search, entry) && i <= (forms[1] != forms[0]); i++) {
			size_t distance = edit_distance(key, forms[i]);

			if (distance < limit) {
				limit = distance;
				best = entry;
			}
		}
	}
	return best;
}

static int no_such_name(const struct search *search, enum phi_chip chip, const char *name)
{
	const struct phi_entry *entry;

	for (enum phi_chip other = PHI_KNC; other <= PHI_KNL; other++) {
		struct search elsewhere = { phi_catalog(other), NULL };

		if (other != chip && elsewhere.catalog && !find(&elsewhere, name, &entry))
			return phi_fail(ENOENT, PHI_E_EVENT_OF_OTHER_CHIP, .subject = entry->name,
					.hint = phi_chip_name(other), .owner = phi_chip_name(chip));
	}
	entry = nearest(search, name);
	/* Of the chip's own names, the nearest would be a false trail. */
	if (search->catalog->lacks_libpfm_names && (!entry || entry->type == PERF_TYPE_RAW))
		return phi_fail(ENOENT, PHI_E_UNKNOWN_WITHOUT_LIBPFM, .subject = name);
	if (entry)
		return phi_fail(ENOENT, PHI_E_EVENT_MISSPELT, .subject = name, .hint = entry->name);
	return phi_fail(ENOENT, PHI_E_UNKNOWN_EVENT, .subject = name);
}

/* Any number of requests and responses, as libpfm4 allows. */
static int combine_offcore(const struct words *words, struct phi_entry *sum)
{
	uint64_t value = 0, preferred = OFFCORE_EVENT_0, bits;
	char key[PHI_MAX_EVENT_TEXT];
	bool has_number = false;

	phi_name_key(words->names[0], key);
	if (!strcmp(key, "OFFCORE_RESPONSE_1"))
		preferred = OFFCORE_EVENT_1;
	else if (strcmp(key, "OFFCORE_RESPONSE_0") && strcmp(key, "OFFCORE_RESPONSE"))
		return -ENOENT;

	for (int i = 1; i < words->name_count; i++) {
		if (phi_parse_number(words->names[i], &bits)) {
			has_number = true;
		} else {
			bits = phi_offcore_bits(words->names[i]);
			if (!bits)
				return -ENOENT;
		}
		value |= bits;
	}
	if (!has_number && !(value & OFFCORE_REQUESTS))
		value |= OFFCORE_ANY_REQUEST;
	if (!has_number && !(value & ~OFFCORE_REQUESTS))
		value |= OFFCORE_ANY_RESPONSE;

	sum->unit = phi_units(PHI_KNL);
	sum->type = PERF_TYPE_RAW;
	sum->config[0] = phi_offcore_event(value, preferred) ?: preferred;
	sum->config[1] = value;
	return 0;
}

static int look_up(const struct words *words, const struct phi_unit *only, struct phi_event *event)
{
	struct search search = { phi_catalog(event->chip), only };
	struct phi_entry sum = { 0 };
	const struct phi_entry *entry = &sum;
	int error = -ENOENT;

	if (!search.catalog)
		return -ENOMEM;
	if (event->chip == PHI_KNL && !(only && only->boxes))
		error = combine_offcore(words, &sum);
	if (error == -ENOENT)
		error = find_alias(event->chip, only, words->name, &sum);
	if (error == -ENOENT)
		error = find_with_number(&search, words, &sum);
	if (error == -ENOENT && words->name_count > 2)
		error = combine_umasks(&search, words, &sum);
	if (error == -ENOENT)
		error = find(&search, words->name, &entry);
	if (error == -ENOENT)
		error = find_default(&search, words->name, &entry);
	if (error == -ENOENT && phi_find_likwid_name(event->chip, only, words->name, &sum)) {
		entry = &sum;
		error = 0;
	}
	if (error)
		return error == -ENOENT ? no_such_name(&search, event->chip, words->name) : error;

	event->unit = entry->unit;
	event->type = entry->type;
	event->config[0] |= entry->config[0];
	event->config[1] |= entry->config[1];
	return 0;
}

bool phi_parse_raw(const char *word, uint64_t *config)
{
	char number[PHI_MAX_EVENT_TEXT + 2] = "";
	uint64_t value;

	if (*word != 'r' && *word != 'R')
		return false;
	word++;
	phi_append(number, sizeof(number), "%s%s", strncasecmp(word, "0x", 2) ? "0x" : "", word);
	if (!phi_parse_number(number, &value))
		return false;
	*config = value;
	return true;
}

/* A register's value, such as "0x4301b7". */
static bool parse_register(const char *word, struct phi_event *event)
{
	uint64_t value;

	if (strncasecmp(word, "0x", 2) || !phi_parse_number(word, &value))
		return false;

	/* A select register has 32 bits, so a wider value can only be an offcore one. */
	if (value > UINT32_MAX && event->chip == PHI_KNL && !event->unit->boxes) {
		event->config[0] = phi_offcore_event(value, OFFCORE_EVENT_0) ?: OFFCORE_EVENT_0;
		event->config[1] = value;
	} else {
		event->config[0] = value;
	}
	return true;
}

/* Inside the core PMU, as in "cpu/cycles/", a generic name stands for its code. */
static bool parse_generic(const char *name, const struct phi_unit *only, struct phi_event *event)
{
	struct phi_event generic = *event;

	if (!phi_generic_event(name, &generic) ||
	    (only && (only->boxes || !phi_generic_resolve(&generic))))
		return false;
	*event = generic;
	return true;
}

int phi_event_by_name(const char *text, const struct phi_unit *only, enum phi_dialect dialect,
		      struct phi_event *event)
{
	struct words words = { .name_count = 0 };
	int error = split(text, &words);

	if (error)
		return error;
	if (phi_parse_raw(words.name, &event->config[0]) || parse_register(words.name, event) ||
	    parse_generic(words.name, only, event))
		dialect = dialect == PHI_DIALECT_EITHER ? PHI_DIALECT_PERF : dialect;
	else
		error = look_up(&words, only, event);
	return error ?: phi_event_modify(event, words.modifiers, words.modifier_count,
					 words.colon_between_names ? PHI_DIALECT_LIBPFM : dialect);
}
