// SPDX-License-Identifier: GPL-2.0
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "common/cli.h"
#include "common/formats/elf-facts.h"
#include "modules.h"

struct module *modules;

char *build_of(const char *path)
{
	static unsigned char block[1 << 16];
	struct elf_facts facts;
	uint32_t checksum = 0;
	FILE *file;

	if (!elf_read_facts(path, &facts))
		return NULL;
	if (*facts.build_id)
		return text_printf("%s", facts.build_id);
	file = fopen(path, "re");
	if (!file)
		return NULL;
	for (size_t size; (size = fread(block, 1, sizeof(block), file));)
		checksum = crc32(checksum, block, size);
	fclose(file);
	return text_printf("crc32:%08" PRIx32, checksum);
}

static Dwfl_Module *open_symbols(struct module *module)
{
	static const Dwfl_Callbacks callbacks = { .find_debuginfo = dwfl_standard_find_debuginfo };
	Dwfl_Module *symbols;

	/* The program would wait for a download. */
	unsetenv("DEBUGINFOD_URLS");
	module->session = checked(dwfl_begin(&callbacks));
	symbols = dwfl_report_elf(module->session, module->path, module->path, -1, 0, true);
	dwfl_report_end(module->session, NULL, NULL);
	return symbols;
}

static void add_array(struct module *module, const char *name, uint64_t offset, uint64_t size)
{
	if (size >= PHI_LEAST_BLOCK)
		*APPEND(module->arrays, module->array_count) = (struct array) { name, offset, size };
}

static void find_arrays(struct module *module, const struct phi_news *news)
{
	int count = module->symbols ? dwfl_module_getsymtab(module->symbols) : 0;
	GElf_Sym symbol;

	for (int i = 0; i < count; i++) {
		const char *name = dwfl_module_getsym(module->symbols, i, &symbol, NULL);

		if (name && GELF_ST_TYPE(symbol.st_info) == STT_OBJECT)
			add_array(module, name, symbol.st_value, symbol.st_size);
	}
	/* As in a stripped file. */
	if (!module->array_count)
		add_array(module, "(all variables)", news->start, news->end - news->start);
}

struct module *module_of(uint64_t spot)
{
	struct module *module = modules;

	while (module && module->spot != (spot & PHI_SPOT_MODULE))
		module = module->next;
	return module;
}

struct module *module_for(const struct phi_news *news)
{
	struct module *module = module_of(news->module.spot);

	if (module)
		return module;
	module = allocate(1, sizeof(*module));
	*module = (struct module) {
		news->module.spot, text_printf("%s", news->module.path), build_of(news->module.path),
		.next = modules,
	};
	module->symbols = open_symbols(module);
	find_arrays(module, news);
	modules = module;
	return module;
}

/* The inside of std::vector says nothing about whose array it is. */
static void add_place(struct origin *origin, const char *function, const char *file, int line)
{
	char *text;

	if (origin->caller || strstr(file, "/include/c++/"))
		return;
	text = line ? text_printf("%s:%d", phi_file_name(file), line) : text_printf("%s", file);
	if (origin->line) {
		origin->caller = text;
	} else {
		origin->function = text_printf("%s", function ?: "");
		origin->line = text;
	}
}

static Dwarf_Word number_of(Dwarf_Die *scope, int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word value = 0;

	dwarf_formudata(dwarf_attr(scope, name, &attribute), &value);
	return value;
}

static const char *file_of_call(Dwarf_Die *unit, Dwarf_Die *scope)
{
	Dwarf_Files *files;

	return dwarf_getsrcfiles(unit, &files, NULL) ? NULL :
	       dwarf_filesrc(files, number_of(scope, DW_AT_call_file), NULL, NULL);
}

/* Through the functions that were inlined, from the innermost. False without lines. */
static bool add_places_by_line(struct origin *origin, Dwfl_Module *symbols, Dwarf_Addr address)
{
	Dwfl_Line *record = dwfl_module_getsrc(symbols, address);
	int line = 0, count = 0;
	const char *file = record ? dwfl_lineinfo(record, NULL, &line, NULL, NULL, NULL) : NULL;
	Dwarf_Die *unit, *innermost = NULL, *scopes = NULL;
	Dwarf_Attribute name;
	Dwarf_Addr bias;

	if (!file)
		return false;
	unit = dwfl_module_addrdie(symbols, address, &bias);
	if (unit && dwarf_getscopes(unit, address - bias, &innermost) > 0)
		count = dwarf_getscopes_die(innermost, &scopes);
	if (count <= 0)
		add_place(origin, dwfl_module_addrname(symbols, address), file, line);
	for (Dwarf_Die *scope = scopes; file && scope < scopes + count; scope++) {
		int tag = dwarf_tag(scope);

		if (tag != DW_TAG_subprogram && tag != DW_TAG_inlined_subroutine)
			continue;
		add_place(origin, dwarf_formstring(dwarf_attr_integrate(scope, DW_AT_name, &name)), file, line);
		file = tag == DW_TAG_subprogram ? NULL : file_of_call(unit, scope);
		line = number_of(scope, DW_AT_call_line);
	}
	free(innermost);
	free(scopes);
	return true;
}

struct origin origin_of(const struct phi_stack *stack)
{
	struct origin origin = { NULL, NULL, NULL };

	for (int i = 0; i < PHI_STACK_DEPTH && stack->spots[i] && !origin.caller; i++) {
		const struct module *module = module_of(stack->spots[i]);
		/* A return address can be on the next line. */
		uint64_t address = (stack->spots[i] & PHI_SPOT_OFFSET) - 1;
		const char *function;
		char *place;

		if (!module || (module->symbols && add_places_by_line(&origin, module->symbols, address)))
			continue;
		function = module->symbols ? dwfl_module_addrname(module->symbols, address) : NULL;
		place = text_printf("%s+%#" PRIx64, phi_file_name(module->path), address);
		if (strcmp(function ?: "", "_start"))
			add_place(&origin, function, place, 0);
		free(place);
	}
	origin.function = origin.function ?: text_printf("(a runtime library)");
	origin.line = origin.line ?: text_printf("%s", "");
	origin.caller = origin.caller ?: text_printf("%s", "");
	return origin;
}

void origin_free(struct origin *origin)
{
	free(origin->function);
	free(origin->line);
	free(origin->caller);
}
