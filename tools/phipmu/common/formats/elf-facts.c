// SPDX-License-Identifier: GPL-2.0
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "elf-facts.h"

#ifndef EM_K10M
#define EM_K10M			181	/* glibc's spelling */
#endif

static void read_sections(Elf *elf, struct elf_facts *facts)
{
	Elf_Scn *section = NULL;
	GElf_Shdr header;
	size_t names;

	if (elf_getshdrstrndx(elf, &names))
		return;
	while ((section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header)) {
		const char *name = elf_strptr(elf, names, header.sh_name) ?: "";

		if (header.sh_type == SHT_SYMTAB) {
			facts->has_symbols = true;
		} else if (header.sh_type == SHT_DYNSYM) {
			facts->is_dynamic = true;
		} else if (!strcmp(name, ".debug_line")) {
			facts->has_lines = true;
		} else if (!strcmp(name, ".text")) {
			facts->has_code = header.sh_type != SHT_NOBITS;
			facts->text_address = header.sh_addr;
			facts->text_size = header.sh_size;
		}
	}
}

static void read_build_id(Elf *elf, struct elf_facts *facts)
{
	const void *id;
	ssize_t size = dwelf_elf_gnu_build_id(elf, &id);

	for (ssize_t i = 0; i < size && i < BUILD_ID_BYTES; i++)
		sprintf(&facts->build_id[2 * i], "%02x", ((const unsigned char *)id)[i]);
}

bool elf_read_facts(const char *path, struct elf_facts *facts)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	GElf_Ehdr header;
	bool readable;
	Elf *elf;

	*facts = (struct elf_facts){};
	if (fd < 0)
		return false;
	elf_version(EV_CURRENT);
	elf = elf_begin(fd, ELF_C_READ, NULL);
	readable = elf && gelf_getehdr(elf, &header) && header.e_type != ET_CORE;
	if (readable) {
		facts->for_k1om = header.e_machine == EM_K10M;
		read_sections(elf, facts);
		read_build_id(elf, facts);
	}
	elf_end(elf);
	close(fd);
	return readable;
}
