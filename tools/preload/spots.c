// SPDX-License-Identifier: GPL-2.0
/* From addresses, which differ in every run, to spots. */
#include <execinfo.h>
#include <string.h>

#include "preload.h"

/* Ours and the runtime's come before those that count. */
#define MAX_FRAMES	(PHI_STACK_DEPTH + 8)
#define NOTE_ALIGNMENT	4

static const char *const runtime_names[] = {
	PHI_PLACE_LIBRARY, "libc.so", "libc-", "ld-", "linux-vdso", "libpthread", "libgcc_s",
	"libstdc++", "libc++", "libgfortran", "libifcore", "libgomp", "libiomp", "libomp",
};

#define for_each_segment(segment, module)					\
	for (typeof(const Elf64_Phdr *) segment = (module)->dlpi_phdr;		\
	     segment < (module)->dlpi_phdr + (module)->dlpi_phnum; segment++)

static size_t padded(size_t size)
{
	return (size + NOTE_ALIGNMENT - 1) / NOTE_ALIGNMENT * NOTE_ALIGNMENT;
}

static uint64_t hash_of_build_id(const struct dl_phdr_info *module)
{
	for_each_segment(segment, module) {
		const char *at = (const char *)module->dlpi_addr + segment->p_vaddr;
		const char *end = segment->p_type == PT_NOTE ? at + segment->p_memsz : at;

		while (at + sizeof(Elf64_Nhdr) <= end) {
			const Elf64_Nhdr *note = (const void *)at;
			const char *name = at + sizeof(*note), *value = name + padded(note->n_namesz);

			at = value + padded(note->n_descsz);
			if (at <= end && note->n_type == NT_GNU_BUILD_ID && !strcmp(name, ELF_NOTE_GNU))
				return phi_hash(value, note->n_descsz);
		}
	}
	return 0;
}

uint64_t module_spot(const struct dl_phdr_info *module)
{
	const char *name = strrchr(module->dlpi_name, '/');
	uint64_t hash;

	name = name ? name + 1 : module->dlpi_name;
	for (size_t i = 0; i < ARRAY_SIZE(runtime_names); i++) {
		if (!strncmp(name, runtime_names[i], strlen(runtime_names[i])))
			return 0;
	}
	/* The main program has no name, but the sizes of its segments tell it from others. */
	hash = hash_of_build_id(module) ?:
	       phi_hash(module->dlpi_phdr, module->dlpi_phnum * sizeof(*module->dlpi_phdr));
	return hash & PHI_SPOT_MODULE ?: BIT_ULL(PHI_SPOT_OFFSET_BITS);
}

const Elf64_Phdr *segment_with(const struct dl_phdr_info *module, uint64_t address)
{
	for_each_segment(segment, module) {
		if (segment->p_type == PT_LOAD &&
		    address - module->dlpi_addr - segment->p_vaddr < segment->p_memsz)
			return segment;
	}
	return NULL;
}

struct frames {
	void *addresses[MAX_FRAMES];
	uint64_t spots[MAX_FRAMES];
	int size, left;
};

static int find_spots(struct dl_phdr_info *module, size_t size __attribute__((__unused__)),
		      void *context)
{
	struct frames *frames = context;

	for (int i = 0; i < frames->size; i++) {
		uint64_t address = (uint64_t)frames->addresses[i], spot;

		if (!address || !segment_with(module, address))
			continue;
		spot = module_spot(module);
		frames->spots[i] = spot ? spot | (address - module->dlpi_addr) : 0;
		frames->addresses[i] = NULL;
		frames->left--;
	}
	return !frames->left;
}

void read_stack(struct phi_stack *stack)
{
	struct frames frames = { .size = 0 };
	int depth = 0;

	frames.left = frames.size = backtrace(frames.addresses, MAX_FRAMES);
	dl_iterate_phdr(find_spots, &frames);
	*stack = (struct phi_stack) { { 0 } };
	for (int i = 0; i < frames.size && depth < PHI_STACK_DEPTH; i++) {
		if (frames.spots[i])
			stack->spots[depth++] = frames.spots[i];
	}
}
