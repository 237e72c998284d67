/* SPDX-License-Identifier: GPL-2.0 */
/* What tells one build of a program from another. */
#ifndef PHIPMU_COMMON_FORMATS_ELF_FACTS_H
#define PHIPMU_COMMON_FORMATS_ELF_FACTS_H

#include <stdbool.h>
#include <stdint.h>

/* perf keeps no more of a build ID. */
#define BUILD_ID_BYTES		20

struct elf_facts {
	bool for_k1om, is_dynamic;
	bool has_code, has_symbols, has_lines;
	uint64_t text_address, text_size;
	char build_id[2 * BUILD_ID_BYTES + 1];
};

/* False, with all facts 0, if @path is not a program, library or module that we can read. */
bool elf_read_facts(const char *path, struct elf_facts *facts);

#endif
