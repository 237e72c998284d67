// SPDX-License-Identifier: GPL-2.0
/* The uncore's PCI functions. */
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <linux/pci_regs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "survey.h"

#define VENDOR_INTEL		0x8086
#define UNCORE_ID_HIGH_BYTE	0x78
#define MAX_CAPABILITIES	48

/* A memory box's registers, from its first counter. */
#define COUNTERS		4
#define SELECT_OFFSET		0x20
#define CONTROL_OFFSET		0x30
#define FIXED_OFFSET		0x3c
#define FIXED_CONTROL_OFFSET	0x44
#define CONTROL_FREEZE		BIT(8)
#define CONTROL_FREEZE_ENABLE	BIT(16)

static struct memory_box {
	const char *name;
	unsigned int id, base;
	bool tried;
} memory_boxes[] = { { "iMC DCLK", 0x7843, 0xb00, false }, { "EDC ECLK", 0x7835, 0xa00, false } };

/* From the kernel's copy: some devices do not survive a read of their config space. */
static unsigned int attribute(const char *function, const char *name)
{
	char text[16];

	return file_read(text, sizeof(text), "%s/%s", function, name) > 0 ? strtoul(text, NULL, 0) : 0;
}

static void print_capabilities(struct space config)
{
	unsigned int at = 0;
	int error;

	if (peek(config, PCI_COMMAND) >> 16 & PCI_STATUS_CAP_LIST)
		at = peek(config, PCI_CAPABILITY_LIST) & 0xfc;
	for (int seen = 0; at && seen < MAX_CAPABILITIES; seen++) {
		uint32_t header = peek(config, at);

		printf(" %02x", header & 0xff);
		at = header >> 8 & 0xfc;
	}
	error = give_back();
	if (error)
		printf(" %s", strerror(-error));
}

static void borrow_box(struct space config, uint32_t base, uint32_t control)
{
	for (int counter = 0; counter < COUNTERS; counter++)
		need_idle(config, base + SELECT_OFFSET + 4 * counter);
	if (peek(config, base + FIXED_CONTROL_OFFSET))
		fail_with(-EBUSY);
	borrow(config, base + CONTROL_OFFSET, control);
}

static uint32_t clocks(struct space config, uint32_t counter)
{
	uint32_t before = peek(config, counter);

	usleep(1000);
	return peek(config, counter) - before;
}

static void try_memory_box(struct space config, const struct memory_box *box)
{
	static const unsigned int controls[] = {
		0, CONTROL_FREEZE, CONTROL_FREEZE | CONTROL_FREEZE_ENABLE
	};
	static const int enable_bits[] = { 0, 22 };

	tell(peek(config, box->base + CONTROL_OFFSET), "%s control, in decimal", box->name);
	for (size_t i = 0; i < ARRAY_SIZE(controls); i++) {
		borrow_box(config, box->base, controls[i]);
		borrow(config, box->base + SELECT_OFFSET, SELECT_ENABLE);
		tell(clocks(config, box->base), "%s clocks in 1 ms under control 0x%x", box->name,
		     controls[i]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(enable_bits); i++) {
		borrow_box(config, box->base, 0);
		borrow(config, box->base + FIXED_CONTROL_OFFSET, BIT(enable_bits[i]));
		tell(clocks(config, box->base + FIXED_OFFSET), "%s fixed clocks in 1 ms with bit %d",
		     box->name, enable_bits[i]);
	}
}

static void survey_function(const char *function)
{
	unsigned int id = attribute(function, "device");
	struct stat status = { 0 };
	char path[PATH_MAX];
	struct space config;

	if (attribute(function, "vendor") != VENDOR_INTEL || id >> 8 != UNCORE_ID_HIGH_BYTE)
		return;
	snprintf(path, sizeof(path), "%s/config", function);
	config = open_space(path, sizeof(uint32_t));
	stat(path, &status);
	printf("pci %s: device %04x, class %06x, %ld bytes, capabilities:",
	       strrchr(function, '/') + 1, id, attribute(function, "class"), (long)status.st_size);
	print_capabilities(config);
	putchar('\n');

	for (size_t i = 0; i < ARRAY_SIZE(memory_boxes); i++) {
		if (memory_boxes[i].id == id && !memory_boxes[i].tried) {
			memory_boxes[i].tried = true;
			try_memory_box(config, &memory_boxes[i]);
		}
	}
	close(config.fd);
}

void survey_pci_boxes(void)
{
	glob_t functions;

	if (glob("/sys/bus/pci/devices/*", 0, NULL, &functions))
		return;
	for (size_t i = 0; i < functions.gl_pathc; i++)
		survey_function(functions.gl_pathv[i]);
	globfree(&functions);
}
