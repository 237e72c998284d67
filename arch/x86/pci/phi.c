// SPDX-License-Identifier: GPL-2.0
/*
 * The memory controllers of Knights Landing keep their counters in extended
 * configuration space. The UCLK function of each EDC, unlike all the others,
 * has no PCI Express capability, so the PCI core stops sysfs and /proc at 256
 * bytes.
 */

#include <linux/pci.h>

#include <asm/phi_pmu.h>

#define PHI_EDC_UCLK_DEVICE		0x7833
#define PHI_EDC_UCLK_COUNTER		0x400
#define PHI_EXTENDED_CONFIG_SIZE	4096

/*
 * The first counter shows whether the space is really there. Its high dword
 * cannot be all ones, and a mirror of the header would have the IDs in its low.
 */
static void phi_extend_config_space(struct pci_dev *dev)
{
	u32 low, high;

	if (!phi_pmu_enabled() ||
	    pci_read_config_dword(dev, PHI_EDC_UCLK_COUNTER, &low) ||
	    pci_read_config_dword(dev, PHI_EDC_UCLK_COUNTER + 4, &high))
		return;

	if (high != ~0U && low != (dev->device << 16 | dev->vendor))
		dev->cfg_size = PHI_EXTENDED_CONFIG_SIZE;
}
DECLARE_PCI_FIXUP_HEADER(PCI_VENDOR_ID_INTEL, PHI_EDC_UCLK_DEVICE, phi_extend_config_space);
