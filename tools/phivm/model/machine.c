/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: a Q35 machine whose CPUs have the APIC IDs it is given
 *
 * QEMU takes each CPU for a core of its own. What the guest learns of cores
 * and tiles comes from cpuid.c.
 */
#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qemu/cutils.h"
#include "qemu/error-report.h"
#include "hw/i386/pc.h"
#include "hw/pci/pci_bus.h"
#include "hw/pci-host/q35.h"

static char *apic_ids;
static void (*q35_wakeup)(MachineState *machine);

static void set_apic_ids(Object *machine, const char *list, Error **errp)
{
    g_free(apic_ids);
    apic_ids = g_strdup(list);
}

static const CPUArchIdList *possible_cpus(MachineState *machine)
{
    unsigned count = machine->smp.max_cpus;
    g_auto(GStrv) words = NULL;
    CPUArchIdList *list = machine->possible_cpus;

    if (list) {
        return list;
    }
    words = g_strsplit(apic_ids ?: "", ":", -1);
    list = g_malloc0(sizeof(*list) + count * sizeof(list->cpus[0]));
    list->len = count;
    for (unsigned i = 0; i < count; i++) {
        CPUArchId *cpu = &list->cpus[i];

        if (!words[i] || qemu_strtou64(words[i], NULL, 0, &cpu->arch_id)) {
            error_report("apic-ids needs a number for each of %u CPUs", count);
            exit(EXIT_FAILURE);
        }
        cpu->type = machine->cpu_type;
        cpu->vcpus_count = 1;
        cpu->props.has_core_id = true;
        cpu->props.core_id = i;
    }
    machine->possible_cpus = list;
    return list;
}

/*
 * Firmware restores the chipset on resume. SeaBIOS 1.16 tries to, but through
 * the ECAM window, which it begins by closing. So that is kept, and locked.
 */
static void wakeup(MachineState *machine)
{
    PCIDevice *host = PC_MACHINE(machine)->pcibus->devices[0];
    uint32_t window = pci_get_long(host->config + MCH_HOST_BRIDGE_PCIEXBAR);

    q35_wakeup(machine);
    pci_set_long(host->config + MCH_HOST_BRIDGE_PCIEXBAR, window);
    pci_set_long(host->wmask + MCH_HOST_BRIDGE_PCIEXBAR, 0);
    host->config_write(host, MCH_HOST_BRIDGE_PCIEXBAR, window, sizeof(window));
}

static void machine_class_init(ObjectClass *klass, void *data)
{
    MachineClass *mc = MACHINE_CLASS(klass);

    mc->desc = "Q35 with the CPU layout of a Xeon Phi";
    mc->alias = NULL;
    mc->possible_cpu_arch_ids = possible_cpus;
    q35_wakeup = mc->wakeup;
    mc->wakeup = wakeup;
    object_class_property_add_str(klass, "apic-ids", NULL, set_apic_ids);
}

static const TypeInfo machine_types[] = {
    {
        .name = MACHINE_TYPE_NAME("phi"),
        .parent = MACHINE_TYPE_NAME("pc-q35-10.0"),
        .class_init = machine_class_init,
    },
};

DEFINE_TYPES(machine_types)
