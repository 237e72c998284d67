// SPDX-License-Identifier: GPL-2.0
/*
 * perf looks for a module's symbols at its path on the card, below one root.
 * We give it a root of links, so it reads no file of the host's that is another build.
 */
#include <ftw.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/formats/elf-facts.h"
#include "common/formats/profile-result.h"
#include "local.h"
#include "symbols.h"

#define KERNEL			"[kernel.kallsyms]"
#define DELETED			" (deleted)"
#define OPEN_DIRECTORIES	32

struct choice {
	char *file;
	int rank;
	bool is_dynamic;
};

struct module {
	/* As perf calls it, and without its note that the file is gone. */
	char *name, *path;
	/* What is known of the build that ran. */
	struct elf_facts ran;
	/* perf needs a file with code even when the symbols are in a separate one. */
	struct choice with_code, debug_only;
	char *rejected;
	struct module *next;
};

/* nftw() passes no context. */
static const struct profile_result *card;
static struct module *modules;
static void *modules_by_name;

static int compare_names(const void *a, const void *b)
{
	return strcmp(((const struct module *)a)->name, ((const struct module *)b)->name);
}

static struct module *find_module(const char *name)
{
	struct module **found = tfind(&(struct module){ .name = (char *)name }, &modules_by_name,
				      compare_names);

	return found ? *found : NULL;
}

static void note_modules(const struct sample *sample, void *context __attribute__((__unused__)))
{
	for (size_t i = 0; i < sample->depth; i++) {
		const char *name = sample->frames[i].module, *deleted = strstr(name, DELETED);
		struct module *module;

		/* No link may lie outside our root. */
		if (find_module(name) || strstr(name, "/../") || (*name != '/' && strcmp(name, KERNEL)))
			continue;
		module = allocate(1, sizeof(*module));
		module->name = text_printf("%s", name);
		module->path = text_printf("%.*s", (int)(deleted ? (size_t)(deleted - name) :
							 strlen(name)), name);
		module->next = modules;
		modules = module;
		checked(tsearch(module, &modules_by_name, compare_names));
	}
}

static void note_build_id(const char *name, const char *build_id)
{
	struct module *module = find_module(name);

	if (module && build_id[strspn(build_id, "0")])
		snprintf(module->ran.build_id, sizeof(module->ran.build_id), "%s", build_id);
}

static bool has_name(const struct module *module, const char *file)
{
	const char *wanted = strcmp(module->name, KERNEL) ? phi_file_name(module->path) : "vmlinux";
	const char *rest = phi_file_name(file) + strlen(wanted);

	if (strncmp(phi_file_name(file), wanted, strlen(wanted)))
		return false;
	return !*rest || !strcmp(rest, ".debug") ||
	       (!strcmp(module->name, KERNEL) && *rest == '-' &&
		(!card->release || !strcmp(rest + 1, card->release)));
}

/* Old versions of perf pad a short ID with zeros. */
static bool same_build_id(const struct elf_facts *ran, const struct elf_facts *file)
{
	return *file->build_id && !strncmp(ran->build_id, file->build_id, strlen(file->build_id));
}

static bool could_have_run(const struct elf_facts *ran, const struct elf_facts *file)
{
	if (card->machine && !strcmp(card->machine, "k1om") && !file->for_k1om)
		return false;
	if (*ran->build_id)
		return same_build_id(ran, file);
	return !ran->text_size ||
	       (ran->text_address == file->text_address && ran->text_size == file->text_size);
}

/* Symbols count most, then lines, then the whole path. Among equals the first stays. */
static void choose(struct module *module, const char *file, const struct elf_facts *facts)
{
	struct choice *choice = facts->has_code ? &module->with_code : &module->debug_only;
	const char *tail = strstr(file, module->path);
	int rank = 4 * facts->has_symbols + 2 * facts->has_lines +
		   (tail && !strcmp(tail, module->path));

	if (!choice->file || rank > choice->rank) {
		free(choice->file);
		*choice = (struct choice){ realpath(file, NULL), rank, facts->is_dynamic };
	}
}

static void use_saved_copy(struct module *module)
{
	const char *image = strstr(module->path, OFFLOAD_FOLDER);
	char *file = image ? text_printf("%s/images/%s", card->directory,
					 image + strlen(OFFLOAD_FOLDER)) :
			     text_printf("%s/files%s", card->directory, module->path);

	if (elf_read_facts(file, &module->ran))
		choose(module, file, &module->ran);
	free(file);
}

/* On the machine that recorded, or on one with the same packages. */
static void use_own_files(struct module *module, const struct recording *recording)
{
	const char *id = module->ran.build_id;
	char *debug = text_printf("/usr/lib/debug/.build-id/%.2s/%s.debug", id, *id ? id + 2 : "");
	struct elf_facts facts;

	if (*module->path == '/' && elf_read_facts(module->path, &facts)) {
		if (*id ? could_have_run(&module->ran, &facts) :
			  !module->with_code.file && is_unchanged_here(recording->path, module->path))
			choose(module, module->path, &facts);
		else if (*id && !module->with_code.file && recorded_here(recording->path))
			module->rejected = text_printf("%s", module->path);
	}
	if (*id && elf_read_facts(debug, &facts) && could_have_run(&module->ran, &facts))
		choose(module, debug, &facts);
	free(debug);
}

static int consider_file(const char *file, const struct stat *status __attribute__((__unused__)),
			 int type, struct FTW *position __attribute__((__unused__)))
{
	struct elf_facts facts;

	if ((type != FTW_F && type != FTW_SL) || !elf_read_facts(file, &facts))
		return 0;
	for (struct module *module = modules; module; module = module->next) {
		if (!has_name(module, file) && !same_build_id(&module->ran, &facts))
			continue;
		if (could_have_run(&module->ran, &facts))
			choose(module, file, &facts);
		else if (!module->rejected)
			module->rejected = text_printf("%s", file);
	}
	return 0;
}

/* A module whose link cannot be made is reported as unresolved. */
static void add_link(const char *root, const char *folder, const char *name, const char *file)
{
	char *link = text_printf("%s%s%s", root, folder, name);

	for (char *slash = link + strlen(root); file && (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		mkdir(link, 0700);
		*slash = '/';
	}
	if (file && symlink(file, link))
		notice("cannot use %s: %m", file);
	free(link);
}

/* kallsyms covers the loaded modules too, but has no lines. */
static void add_kernel(struct words *options, const char *root, enum sample_detail detail)
{
	const struct module *kernel = find_module(KERNEL);
	char *kallsyms = card->directory ? text_printf("%s/kallsyms", card->directory) : NULL;
	bool has_kallsyms = kallsyms && !access(kallsyms, R_OK);

	if (kernel && kernel->with_code.file && (!has_kallsyms || detail == SAMPLE_LINE)) {
		add_link(root, "", "/vmlinux", kernel->with_code.file);
		words_add(options, "--vmlinux", text_printf("%s/vmlinux", root));
		free(kallsyms);
	} else if (has_kallsyms) {
		words_add(options, "--kallsyms", kallsyms);
	} else {
		if (kernel && is_running_kernel(kernel->ran.build_id))
			words_add(options, "--kallsyms", "/proc/kallsyms");
		free(kallsyms);
	}
}

static void free_module(void *node)
{
	struct module *module = node;

	free(module->name);
	free(module->path);
	free(module->with_code.file);
	free(module->debug_only.file);
	free(module->rejected);
	free(module);
}

void symbols_resolve(struct recording *recording, const struct profile_result *result,
		     const struct words *directories, enum sample_detail detail, const char *root)
{
	struct module *module;

	tdestroy(modules_by_name, free_module);
	modules_by_name = modules = NULL;
	card = result;
	words_add(&recording->symbol_options, "--symfs", root);
	recording_read(recording, detail == SAMPLE_CALLERS ? detail : SAMPLE_PLACE, note_modules,
		       NULL);
	for (module = modules; module && card->directory; module = module->next)
		use_saved_copy(module);
	recording_read_build_ids(recording, note_build_id);

	for (size_t i = 0; i < directories->count; i++) {
		/* With the slash, a link to a directory is followed. */
		char *start = text_printf("%s/.", directories->word[i]);

		if (nftw(start, consider_file, OPEN_DIRECTORIES, FTW_PHYS))
			die("--symbols %s: %m", directories->word[i]);
		free(start);
	}

	for (module = modules; module; module = module->next) {
		use_own_files(module, recording);
		if (*module->name != '/')
			continue;
		add_link(root, "", module->name, module->with_code.file);
		/* For a static program, perf would take the layout from the debug file. */
		if (module->with_code.is_dynamic)
			add_link(root, "/usr/lib/debug", module->name, module->debug_only.file);
	}
	add_kernel(&recording->symbol_options, root, detail);
}

const char *symbols_rejected_file(const char *module)
{
	const struct module *found = find_module(module);

	return found ? found->rejected : NULL;
}
