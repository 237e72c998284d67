// SPDX-License-Identifier: GPL-2.0
/* Extended config space with MMCONFIG, without it, and through phi_uncore.ecam=. */
#include "each_type.h"

static bool booted_with(const char *option)
{
	char options[4096];

	return file_read(options, sizeof(options), "/proc/cmdline") > 0 && strstr(options, option);
}

TEST_F(each_type, a_box_works_exactly_when_it_can_be_reached)
{
	bool extended = variant->type->pci_id && variant->type->counter >= 256;
	bool mmconfig = !booted_with("pci=nommconf");
	bool reachable = !extended || mmconfig || booted_with("phi_uncore.ecam=");

	for (int number = 0; number < variant->type->nr_boxes; number++) {
		struct box box = box_of(variant->type, number);

		if (extended && on_model())
			EXPECT_EQ(mmconfig ? 4096 : 256, box_config_size(&box));

		if (on_model())
			EXPECT_EQ(reachable, box_exists(&box));
		if (box_exists(&box))
			EXPECT_TRUE(count_rises(box_start(&box, CLOCK)));
	}
}

TEST(dmesg_names_the_boxes_or_the_remedy)
{
	bool reachable = !booted_with("pci=nommconf") || booted_with("phi_uncore.ecam=");

	SKIP_UNLESS_MODEL();
	EXPECT_EQ(reachable, driver_said("66 of 66 boxes (38 cha, 8 edc_eclk, 8 edc_uclk, 6 imc"));
	EXPECT_NE(reachable, driver_said("42 of 66 boxes (38 cha, 0 edc_eclk, 0 edc_uclk, 0 imc"));
	EXPECT_NE(reachable, driver_said("24 memory boxes need extended PCI config space"));
	EXPECT_NE(reachable, driver_said("remove pci=nommconf, update the firmware, or set"));
}

TEST_HARNESS_MAIN
