// SPDX-License-Identifier: GPL-2.0
/* The uncore's PCI functions. */
#include <glob.h>
#include <limits.h>
#include <linux/pci_regs.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "survey.h"

#define VENDOR_INTEL		0x8086
#define UNCORE_ID_HIGH_BYTE	0x78
#define MAX_CAPABILITIES	48

/* From a DCLK or ECLK box's first counter. */
#define FIXED_OFFSET		0x3c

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

static void try_memory_box(struct box box, const char *name)
{
	static const unsigned int controls[] = { 0, BOX_FREEZE, BOX_FREEZE | BOX_FREEZE_ENABLE };
	static const int enable_bits[] = { 0, 22 };

	tell(peek(box.space, box.control), "%s control, in decimal", name);
	for (size_t i = 0; i < ARRAY_SIZE(controls); i++) {
		borrow_box(box, controls[i]);
		borrow(box.space, box.select, SELECT_ENABLE);
		tell(ticks_in_1_ms(box.space, box.counter), "%s clocks in 1 ms under control 0x%x",
		     name, controls[i]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(enable_bits); i++) {
		borrow_box(box, 0);
		borrow(box.space, box.fixed_control, BIT(enable_bits[i]));
		tell(ticks_in_1_ms(box.space, box.counter + FIXED_OFFSET),
		     "%s fixed clocks in 1 ms with bit %d", name, enable_bits[i]);
	}
}

static void survey_function(const char *function)
{
	/* From the kernel's copy: some devices do not survive a read of their config space. */
	unsigned int id = sysfs_number(function, "device");
	struct stat status = { 0 };
	char path[PATH_MAX];
	struct space config;

	if (sysfs_number(function, "vendor") != VENDOR_INTEL || id >> 8 != UNCORE_ID_HIGH_BYTE)
		return;
	snprintf(path, sizeof(path), "%s/config", function);
	config = open_space(path, sizeof(uint32_t));
	stat(path, &status);
	printf("pci %s: device %04x, class %06lx, %ld bytes, capabilities:",
	       strrchr(function, '/') + 1, id, sysfs_number(function, "class"), (long)status.st_size);
	print_capabilities(config);
	putchar('\n');

	if (!add_pci_box(id, config))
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
	try_memory_box(first_box(IMC_DCLK), "iMC DCLK");
	try_memory_box(first_box(EDC_ECLK), "EDC ECLK");
}
