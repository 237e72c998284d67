/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: a PCI root bus with a number of its own
 *
 * QEMU's expanders take only bridges, for the sake of interrupts and BARs.
 * The uncore's functions have neither.
 */
#include "qemu/osdep.h"
#include "qapi/error.h"
#include "hw/pci/pci_bridge.h"
#include "hw/pci/pci_bus.h"
#include "hw/pci/pci_host.h"
#include "uncore.h"

#define TYPE_PHI_HOST "phi-uncore-host"
#define TYPE_PHI_BUS "phi-uncore-bus"
OBJECT_DECLARE_SIMPLE_TYPE(PhiBus, PHI_BUS)

struct PhiBus {
    PCIBus parent_obj;

    uint8_t number;
};

PCIBus *phi_root_bus_new(PCIBus *bus0, uint8_t number)
{
    DeviceState *host = qdev_new(TYPE_PHI_HOST);
    g_autofree char *name = g_strdup_printf("0000:%02x", number);
    PCIBus *bus = pci_root_bus_new(host, name, bus0->address_space_mem,
                                   bus0->address_space_io, 0, TYPE_PHI_BUS);

    PHI_BUS(bus)->number = number;
    /* The ACPI tables ask for it. */
    object_property_add_uint8_ptr(OBJECT(bus), "acpi_uid",
                                  &PHI_BUS(bus)->number, OBJ_PROP_FLAG_READ);
    PCI_HOST_BRIDGE(host)->bus = bus;
    PCI_HOST_BRIDGE(host)->bypass_iommu = true;
    sysbus_realize_and_unref(SYS_BUS_DEVICE(host), &error_fatal);
    return bus;
}

/*
 * Config accesses find their bus among the children of bus 0. A child needs a
 * parent device, and with one it takes no more functions, so this comes last.
 */
void phi_root_bus_attach(PCIBus *bus0, PCIBus *bus)
{
    bus->parent_dev = bus0->devices[0];
    pci_bus_map_irqs(bus, pci_swizzle_map_irq_fn);
    QLIST_INSERT_HEAD(&bus0->child, bus, sibling);
}

static int bus_number(PCIBus *bus)
{
    return PHI_BUS(bus)->number;
}

static const char *bus_path(PCIHostState *host, PCIBus *bus)
{
    return BUS(bus)->name;
}

static void bus_class_init(ObjectClass *klass, void *data)
{
    PCI_BUS_CLASS(klass)->bus_num = bus_number;
}

static void host_class_init(ObjectClass *klass, void *data)
{
    PCI_HOST_BRIDGE_CLASS(klass)->root_bus_path = bus_path;
}

static const TypeInfo root_bus_types[] = {
    {
        .name = TYPE_PHI_BUS,
        .parent = TYPE_PCIE_BUS,
        .instance_size = sizeof(PhiBus),
        .class_init = bus_class_init,
    }, {
        .name = TYPE_PHI_HOST,
        .parent = TYPE_PCI_HOST_BRIDGE,
        .class_init = host_class_init,
    },
};

DEFINE_TYPES(root_bus_types)
