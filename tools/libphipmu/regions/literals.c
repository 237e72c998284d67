// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <link.h>
#include <stddef.h>

#include "literals.h"

static struct dl_phdr_info program;

/* The program comes first. */
static int take_first(struct dl_phdr_info *module, size_t size __attribute__((__unused__)),
		      void *unused __attribute__((__unused__)))
{
	program.dlpi_addr = module->dlpi_addr;
	program.dlpi_phdr = module->dlpi_phdr;
	program.dlpi_phnum = module->dlpi_phnum;
	return true;
}

void phi_find_literals(void)
{
	dl_iterate_phdr(take_first, NULL);
}

bool phi_is_literal(const char *text)
{
	for (int i = 0; i < program.dlpi_phnum; i++) {
		typeof(program.dlpi_phdr) segment = &program.dlpi_phdr[i];

		if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) &&
		    (size_t)text - program.dlpi_addr - segment->p_vaddr < segment->p_memsz)
			return true;
	}
	return false;
}
