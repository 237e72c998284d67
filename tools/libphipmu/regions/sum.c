// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The sum of all threads, in time and memory that are linear in their rows.
 *
 * Regions add up if they have the same name and the same regions around them.
 * But a worker, which is any thread other than the main one, knows nothing of
 * the regions that were open where its work was handed out: what is "solve"
 * inside "run" to the leader of an OpenMP team is plain "solve" to the others.
 * So if a worker has "solve" outermost and never inside "run", every "solve"
 * inside "run" is moved out to join it. Moving the worker's in would need a
 * guess whenever there are two such places, and make "solve" exceed "run".
 */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sum.h"
#include "tree.h"

/* The start of whatever a table holds. */
struct key {
	struct key *next;
	const void *owner;
	const char *name;
};

/* A hash table of our own, because the key of hsearch() cannot be a pair. */
struct table {
	struct key **buckets;
	size_t bucket_count, entry_size, size;
};

/*
 * With no owner: the workers that have this name outermost. Owned by such an
 * entry: those of them that also have it directly inside a region of this name.
 */
struct workers {
	struct key key;
	const struct phi_rows *last;
	int count;
};

/* A region of the sum, owned by the one around it. */
struct total {
	struct key key;
	struct total *first_child, *last_child, *next;
	const struct phi_rows *last_thread;
	uint64_t its_ticks;
	struct phi_row row;
	uint64_t counts[];
};

struct sum {
	int columns;
	struct table workers, totals;
	struct total *root;
	/* By depth, for the row at hand and those around it. */
	const char *names[PHI_MAX_REGIONS];
	struct total *places[PHI_MAX_REGIONS];
};

static bool table_init(struct table *table, size_t most_entries, size_t entry_size)
{
	table->bucket_count = most_entries | 1;
	table->entry_size = entry_size;
	table->buckets = calloc(table->bucket_count, sizeof(*table->buckets));
	return table->buckets;
}

static void table_free(struct table *table)
{
	for (size_t i = 0; table->buckets && i < table->bucket_count; i++) {
		for (struct key *key = table->buckets[i], *next; key; key = next) {
			next = key->next;
			free(key);
		}
	}
	free(table->buckets);
}

/* Points to the entry, or to the NULL where it belongs. */
static struct key **link_to(const struct table *table, const void *owner, const char *name)
{
	struct key **link = &table->buckets[phi_hash_name(owner, name) % table->bucket_count];

	while (*link && ((*link)->owner != owner || strcmp((*link)->name, name)))
		link = &(*link)->next;
	return link;
}

static void *find(const struct table *table, const void *owner, const char *name)
{
	return *link_to(table, owner, name);
}

static void *find_or_add(struct table *table, const void *owner, const char *name)
{
	struct key **link = link_to(table, owner, name);

	if (*link)
		return *link;
	*link = calloc(1, table->entry_size);
	if (*link) {
		**link = (struct key) { .owner = owner, .name = name };
		table->size++;
	}
	return *link;
}

static bool count_once(struct workers *workers, const struct phi_rows *worker)
{
	if (workers && workers->last != worker) {
		workers->last = worker;
		workers->count++;
	}
	return workers;
}

static bool note_worker(struct sum *sum, const struct phi_rows *worker)
{
	const struct phi_row *row, *end = worker->at + worker->size;

	for (row = worker->at; row < end; row++) {
		if (!row->depth && !count_once(find_or_add(&sum->workers, NULL, row->name), worker))
			return false;
	}
	for (row = worker->at; row < end; row++) {
		struct workers *outermost = row->depth ? find(&sum->workers, NULL, row->name) : NULL;

		sum->names[row->depth] = row->name;
		if (outermost && outermost->last == worker &&
		    !count_once(find_or_add(&sum->workers, outermost, sum->names[row->depth - 1]),
				worker))
			return false;
	}
	return true;
}

static bool moves_out(const struct sum *sum, const struct phi_row *row)
{
	const struct workers *outermost = find(&sum->workers, NULL, row->name), *also_inside;

	if (!outermost)
		return false;
	also_inside = find(&sum->workers, outermost, sum->names[row->depth - 1]);
	if (also_inside && also_inside->count == outermost->count)
		return false;
	/* The counts of a recursive call are in those of its caller already. */
	for (int depth = 0; depth < row->depth; depth++) {
		if (!strcmp(sum->names[depth], row->name))
			return false;
	}
	return true;
}

static struct total *total_inside(struct sum *sum, struct total *parent, const char *name)
{
	struct total *total = find_or_add(&sum->totals, parent, name);

	if (total && !total->row.name) {
		total->row.name = name;
		total->row.depth = parent->row.depth + 1;
		*(parent->last_child ? &parent->last_child->next : &parent->first_child) = total;
		parent->last_child = total;
	}
	return total;
}

static void add_row(struct total *total, const struct phi_rows *thread, const struct phi_row *row,
		    int columns)
{
	/* Two of a thread's rows can land in one total. */
	if (total->last_thread != thread) {
		total->last_thread = thread;
		total->its_ticks = 0;
		total->row.threads++;
	}
	total->its_ticks += row->ticks;
	if (total->its_ticks > total->row.longest)
		total->row.longest = total->its_ticks;
	total->row.calls += row->calls;
	total->row.ticks += row->ticks;
	total->row.window_ticks += row->window_ticks;
	for (int i = 0; i < phi_row_width(columns); i++)
		total->counts[i] += row->counts[i];
}

static bool add_thread(struct sum *sum, const struct phi_rows *thread)
{
	for (const struct phi_row *row = thread->at; row < thread->at + thread->size; row++) {
		bool is_outermost = !row->depth || moves_out(sum, row);
		struct total *parent = is_outermost ? sum->root : sum->places[row->depth - 1];
		struct total *total = total_inside(sum, parent, row->name);

		if (!total)
			return false;
		sum->names[row->depth] = row->name;
		sum->places[row->depth] = total;
		add_row(total, thread, row, sum->columns);
	}
	return true;
}

static const struct total *next_total(const struct total *at)
{
	const struct total *next = at->first_child;

	for (; !next && at; at = at->key.owner)
		next = at->next;
	return next;
}

static struct phi_rows *add_up(struct sum *sum, const struct phi_rows *threads)
{
	const struct phi_rows *thread;
	int main_thread = getpid();
	struct phi_rows *rows;

	for (thread = threads; thread; thread = thread->next) {
		if (thread->thread != main_thread && !note_worker(sum, thread))
			return NULL;
	}
	for (thread = threads; thread; thread = thread->next) {
		if (!add_thread(sum, thread))
			return NULL;
	}
	rows = phi_rows_new(sum->totals.size, sum->columns, 0, NULL);
	for (const struct total *at = next_total(sum->root); rows && at; at = next_total(at))
		memcpy(phi_rows_add(rows, &at->row), at->counts,
		       phi_row_width(sum->columns) * sizeof(*at->counts));
	return rows;
}

struct phi_rows *phi_sum(const struct phi_rows *threads, int columns)
{
	struct total root = { .row.depth = -1 };
	struct sum *sum = calloc(1, sizeof(*sum));
	struct phi_rows *rows = NULL;
	size_t row_count = 0;

	if (!sum)
		return NULL;
	sum->columns = columns;
	sum->root = &root;
	for (const struct phi_rows *thread = threads; thread; thread = thread->next)
		row_count += thread->size;
	if (table_init(&sum->workers, row_count, sizeof(struct workers)) &&
	    table_init(&sum->totals, row_count,
		       sizeof(root) + phi_row_width(columns) * sizeof(*root.counts)))
		rows = add_up(sum, threads);
	table_free(&sum->workers);
	table_free(&sum->totals);
	free(sum);
	return rows;
}
