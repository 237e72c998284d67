// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "base/base.h"
#include "cards.h"

#define PCI_DEVICES	"/sys/bus/pci/devices"
/* Intel's devices 0x2250 to 0x225e. */
#define CARD_ALIAS	"^pci:v00008086d0000225[0-9A-E]"

/* The port of Linux that drives cards through VFIO forwards their ssh servers from here on. */
#define FIRST_VFIO_PORT	2222

static void add_card(struct card *cards, int *count, const struct card *card)
{
	int place = *count;

	if (*count == MAX_CARDS)
		return;
	for (; place && *cards[place - 1].trouble && !*card->trouble; place--)
		cards[place] = cards[place - 1];
	cards[place] = *card;
	++*count;
}

/* MPSS gives each card the host name that it has in sysfs. */
static void find_in_mpss(struct card *cards, int *count)
{
	glob_t found;
	size_t paths = phi_glob(&found, "/sys/class/mic/mic[0-9]*");

	for (size_t i = 0; i < paths; i++) {
		struct card card = { .port = 0 };
		char state[32];

		phi_append(card.host, sizeof(card.host), "%s", phi_file_name(found.gl_pathv[i]));
		phi_read_file(state, sizeof(state), "/sys/class/mic/%s/state", card.host);
		if (strcmp(state, "online"))
			phi_append(card.trouble, sizeof(card.trouble),
				   "%s is %s, not online; see \"micctrl -s\"", card.host,
				   *state ? state : "in an unknown state");
		add_card(cards, count, &card);
	}
	globfree(&found);
}

static void find_on_bus(struct card *cards, int *count)
{
	glob_t found;
	size_t paths = phi_glob(&found, PCI_DEVICES "/*/modalias");

	for (size_t i = 0; i < paths; i++) {
		const char *alias = found.gl_pathv[i] + strlen(phi_sysroot);
		const char *address = alias + strlen(PCI_DEVICES "/");
		struct card card = { "root@localhost", FIRST_VFIO_PORT + *count, "" };
		int length = strcspn(address, "/");

		if (!phi_file_matches(alias, CARD_ALIAS))
			continue;
		if (!phi_file_exists("/sys/bus/pci/drivers/vfio-pci/%.*s", length, address))
			phi_append(card.trouble, sizeof(card.trouble),
				   "the card at %.*s has no driver that we know; start MPSS",
				   length, address);
		add_card(cards, count, &card);
	}
	globfree(&found);
}

int find_cards(struct card cards[MAX_CARDS])
{
	int count = 0;

	find_in_mpss(cards, &count);
	if (!count)
		find_on_bus(cards, &count);
	return count;
}
