/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Lists of events, as "perf stat -e" takes them. */
#ifndef PHI_EVENTS_LIST_H
#define PHI_EVENTS_LIST_H

struct phi_list_entry {
	/* For phi_event_parse(). It ends in its group's modifiers: "{a,b}:k" gives "a:k". */
	char *typed;
	int own_length;	/* of @typed without those */
	char *name;	/* from its name= term, or NULL */
	int leader;	/* the index of the first event in its braces; without braces, its own */
};

/* Starts as zeros. */
struct phi_list {
	struct phi_list_entry *entries;
	int size;
};

/* Appends the events of one -e. Also after an error, the caller frees the list. */
int phi_list_add(struct phi_list *list, const char *text);
void phi_list_free(struct phi_list *list);

/* What a report calls the event. */
static inline const char *phi_list_label(const struct phi_list_entry *entry)
{
	return entry->name ?: entry->typed;
}

#endif
