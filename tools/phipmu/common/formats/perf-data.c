// SPDX-License-Identifier: GPL-2.0
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "perf-data.h"

#define FEATURE_HOST 3

struct section {
	uint64_t offset, size;
};

/* After the data comes a table, with a section for each bit of @features. */
struct header {
	char magic[8];
	uint64_t size, attr_size;
	struct section attrs, data, event_types;
	uint64_t features[4];
};

/* NULL if it is no perf.data. What a short file lacks of @header is 0. */
static FILE *open_perf_data(const char *path, struct header *header, struct stat *status)
{
	/* A pipe could not be read again. */
	FILE *file = !stat(path, status) && S_ISREG(status->st_mode) ? fopen(path, "re") : NULL;

	*header = (struct header){};
	if (!file)
		return NULL;
	if (fread(header, 1, sizeof(*header), file) &&
	    (!memcmp(header->magic, "PERFFILE", sizeof(header->magic)) ||
	     !memcmp(header->magic, "PERFILE2", sizeof(header->magic))))
		return file;
	fclose(file);
	return NULL;
}

bool is_perf_data(const char *path)
{
	struct header header;
	struct stat status;
	FILE *file = open_perf_data(path, &header, &status);

	if (file)
		fclose(file);
	return file;
}

static bool lies_within(const struct section *section, uint64_t file_size)
{
	return section->offset <= file_size && section->size <= file_size - section->offset;
}

static bool has_all_sections(FILE *file, const struct header *header, uint64_t file_size)
{
	struct section feature;

	/* perf fills the size in last. */
	if (!header->data.size || !lies_within(&header->data, file_size) ||
	    fseeko(file, header->data.offset + header->data.size, SEEK_SET))
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(header->features); i++) {
		for (int left = __builtin_popcountll(header->features[i]); left; left--) {
			if (!fread(&feature, sizeof(feature), 1, file) ||
			    !lies_within(&feature, file_size))
				return false;
		}
	}
	return true;
}

bool perf_data_is_whole(const char *path)
{
	struct header header;
	struct stat status;
	FILE *file = open_perf_data(path, &header, &status);
	bool whole;

	if (!file)
		return false;
	/* What "perf record -o -" writes has no sections. */
	whole = header.size == offsetof(struct header, attr_size) ||
		has_all_sections(file, &header, status.st_size);
	fclose(file);
	return whole;
}

bool perf_data_host(const char *path, char *host, size_t size)
{
	struct section section;
	struct header header;
	struct stat status;
	FILE *file = open_perf_data(path, &header, &status);
	int earlier = __builtin_popcountll(header.features[0] & (BIT_ULL(FEATURE_HOST) - 1));
	bool found;

	if (!file)
		return false;
	/* The name follows its length. */
	found = header.features[0] & BIT_ULL(FEATURE_HOST) &&
		!fseeko(file, header.data.offset + header.data.size + earlier * sizeof(section), SEEK_SET) &&
		fread(&section, sizeof(section), 1, file) &&
		!fseeko(file, section.offset + sizeof(uint32_t), SEEK_SET) && fgets(host, size, file);
	fclose(file);
	return found;
}

uint64_t perf_data_fixed_period(const char *path, size_t index)
{
	struct perf_event_attr attr;
	struct header header;
	struct stat status;
	FILE *file = open_perf_data(path, &header, &status);
	bool found;

	if (!file)
		return 0;
	found = header.size > offsetof(struct header, attr_size) && header.attr_size &&
		index < header.attrs.size / header.attr_size &&
		!fseeko(file, header.attrs.offset + index * header.attr_size, SEEK_SET) &&
		fread(&attr, PERF_ATTR_SIZE_VER0, 1, file);
	fclose(file);
	return found && !attr.freq && !(attr.sample_type & PERF_SAMPLE_PERIOD) ? attr.sample_period : 0;
}
