/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the uncore's PCI functions
 *
 * Buses, IDs, classes and capabilities are those of a Xeon Phi 7210. Each
 * function has 4096 bytes of config space, but Linux grants only 256 to those
 * that lack a PCI Express capability.
 */
#include "qemu/osdep.h"
#include "qapi/error.h"
#include "hw/i386/pc.h"
#include "hw/pci/pci.h"
#include "hw/pci/pci_bus.h"
#include "hw/pci/pci_device.h"
#include "uncore.h"

#define TYPE_PHI_FUNCTION "phi-uncore-function"
OBJECT_DECLARE_SIMPLE_TYPE(PhiFunction, PHI_FUNCTION)

#define CLASS_SYSTEM_PERIPHERAL     0x0880
#define CLASS_PERFORMANCE_COUNTERS  0x1101
#define REVISION                    0x10
#define EXPRESS_CAPABILITY          0x40
#define EXPRESS_CAPABILITY_END      0x7c
#define CHA_BUS                     0xfe
#define MEMORY_BUS                  0xff
#define CHA_FUNCTION_ID             0x782c
#define FIRST_CHA_FUNCTION          PCI_DEVFN(14, 0)

/* Function 0 of each device whose box is a later function. */
static const uint16_t first_function_ids[PHI_BOX_KINDS] = {
    [PHI_IMC] = 0x7840, [PHI_EDC_ECLK] = 0x7831,
    [PHI_M2PCIE] = 0x7816, [PHI_IRP] = 0x7810,
};

struct PhiFunction {
    PCIDevice parent_obj;

    uint16_t id;
    PhiBox *box;                /* NULL if it has no counters */
};

static bool answers(const PhiBox *box, uint32_t address)
{
    if ((box->faults & PHI_BOX_ALL_ONES) &&
        qatomic_read(&box->uncore->phi->faults.switched_on)) {
        return false;
    }
    return !(box->faults & PHI_BOX_SHORT_CONFIG) ||
           address < PCI_CONFIG_SPACE_SIZE;
}

static PhiAccess config_access(PhiFunction *function, uint32_t address,
                               bool write, uint32_t value)
{
    return (PhiAccess) {
        .phi = function->box->uncore->phi,
        .write = write,
        .devfn = PCI_DEVICE(function)->devfn,
        .address = address,
        .value = value,
        .box = function->box->name,
        .index = PHI_NO_INDEX,
    };
}

/* Reads of unassigned offsets are not traced: lspci makes hundreds. */
static uint32_t function_read(PCIDevice *dev, uint32_t address, int size)
{
    PhiFunction *function = PHI_FUNCTION(dev);
    bool header = address < EXPRESS_CAPABILITY_END;
    PhiAccess access;

    if (!function->box || (header && answers(function->box, address))) {
        return pci_default_read_config(dev, address, size);
    }
    access = config_access(function, ROUND_DOWN(address, 4), false, 0);
    if (!answers(function->box, address)) {
        access.name = "fault";
        access.value = UINT32_MAX;
    } else if (!phi_box_access(function->box, &access)) {
        return 0;
    }
    if (!header) {
        phi_access_done(&access);
    }
    return extract64(access.value, address % 4 * 8, size * 8);
}

static void function_write(PCIDevice *dev, uint32_t address, uint32_t value,
                           int size)
{
    PhiFunction *function = PHI_FUNCTION(dev);
    PhiAccess access;

    if (!function->box || address < EXPRESS_CAPABILITY_END) {
        pci_default_write_config(dev, address, value, size);
        return;
    }
    access = config_access(function, address, true, value);
    if (!answers(function->box, address)) {
        access.name = "fault";
    } else if (size != 4 || address % 4) {
        access.name = "stray";
        phi_illegal(&access, "not an aligned dword");
    } else if (!phi_box_access(function->box, &access)) {
        phi_stray(&access);
    }
    phi_access_done(&access);
}

static void function_realize(PCIDevice *dev, Error **errp)
{
    PhiFunction *function = PHI_FUNCTION(dev);
    const PhiBox *box = function->box;

    pci_config_set_device_id(dev->config, function->id);
    if (box && !box->type->fixed) {
        pci_config_set_class(dev->config, CLASS_PERFORMANCE_COUNTERS);
    }
    if (box && box->type->express) {
        pcie_endpoint_cap_init(dev, EXPRESS_CAPABILITY);
    }
}

static void plug_function(PCIBus *bus, int devfn, uint16_t id, PhiBox *box)
{
    PCIDevice *dev = pci_new_multifunction(devfn, TYPE_PHI_FUNCTION);

    PHI_FUNCTION(dev)->id = id;
    PHI_FUNCTION(dev)->box = box;
    pci_realize_and_unref(dev, bus, &error_fatal);
}

static void plug_box(PCIBus *bus, PhiBox *box)
{
    int devfn = box->type->devfn[box->index];
    int first = PCI_DEVFN(PCI_SLOT(devfn), 0);

    if (devfn != first && !bus->devices[first]) {
        plug_function(bus, first, first_function_ids[box->kind], NULL);
    }
    plug_function(bus, devfn, box->type->pci_id, box);
}

bool phi_uncore_plug(PhiUncore *uncore, Error **errp)
{
    Object *machine = object_dynamic_cast(qdev_get_machine(), TYPE_PC_MACHINE);
    PCIBus *bus0 = machine ? PC_MACHINE(machine)->pcibus : NULL;
    PCIBus *cha_bus, *memory_bus;

    if (!bus0 || !pci_bus_is_express(bus0)) {
        error_setg(errp, "the uncore needs -M phi");
        return false;
    }
    cha_bus = phi_root_bus_new(bus0, CHA_BUS);
    memory_bus = phi_root_bus_new(bus0, MEMORY_BUS);

    for (unsigned i = 0; i < uncore->nr_boxes; i++) {
        PhiBox *box = &uncore->boxes[i];

        if (box->kind == PHI_CHA) {
            plug_function(cha_bus, FIRST_CHA_FUNCTION + box->index,
                          CHA_FUNCTION_ID, NULL);
        } else if (box->type->pci_id && !(box->faults & PHI_BOX_ABSENT)) {
            plug_box(box->kind == PHI_IRP ? bus0 : memory_bus, box);
        }
    }
    phi_root_bus_attach(bus0, cha_bus);
    phi_root_bus_attach(bus0, memory_bus);
    return true;
}

static void function_class_init(ObjectClass *klass, void *data)
{
    DeviceClass *dc = DEVICE_CLASS(klass);
    PCIDeviceClass *pc = PCI_DEVICE_CLASS(klass);

    dc->desc = "Xeon Phi uncore box";
    dc->user_creatable = false;     /* part of phi-pmu */
    dc->hotpluggable = false;
    pc->realize = function_realize;
    pc->config_read = function_read;
    pc->config_write = function_write;
    pc->vendor_id = PCI_VENDOR_ID_INTEL;
    pc->revision = REVISION;
    pc->class_id = CLASS_SYSTEM_PERIPHERAL;
}

static const TypeInfo function_types[] = {
    {
        .name = TYPE_PHI_FUNCTION,
        .parent = TYPE_PCI_DEVICE,
        .instance_size = sizeof(PhiFunction),
        .class_init = function_class_init,
        .interfaces = (InterfaceInfo[]) {
            { INTERFACE_PCIE_DEVICE },
            { }
        },
    },
};

DEFINE_TYPES(function_types)
