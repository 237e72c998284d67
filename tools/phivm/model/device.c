/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the "phi-pmu" device
 *
 * One of these gives every CPU of the "phi" machine a core PMU, and adds
 * Knights Landing's uncore. The manual, Documentation/model.rst in phi-pmu,
 * says what is left out and what is guessed. There is no migration.
 */
#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qemu/module.h"
#include "qemu/units.h"
#include "hw/qdev-properties.h"
#include "migration/vmstate.h"
#include "system/reset.h"
#include "system/tcg.h"
#include "core.h"
#include "uncore.h"

#define MAX_SCALE (1 << 24)

static void phi_reset(void *opaque)
{
    PhiState *phi = opaque;

    phi->faults.switched_on = false;
    if (phi->uncore) {
        phi_uncore_reset(phi->uncore);
    }
    PHI_FOREACH_THREAD(thread, phi->threads, phi->nr_ids) {
        phi_memory_reset(thread);
        phi_counters_reset(thread);
    }
}

static bool check_properties(PhiState *phi, Error **errp)
{
    uint64_t cache = phi->mcdram_cache_size;

    if (!tcg_enabled()) {
        error_setg(errp, "the model needs TCG");
    } else if (first_cpu && X86_CPU(first_cpu)->env.phi.thread) {
        error_setg(errp, "a machine can have only one " TYPE_PHI_PMU);
    } else if (!is_power_of_2(phi->ids_per_core) ||
               !is_power_of_2(phi->ids_per_tile) ||
               phi->ids_per_tile < phi->ids_per_core) {
        error_setg(errp, "ids-per-core and ids-per-tile must be powers of two, "
                   "and a tile at least one core");
    } else if (!phi->core_scale || phi->core_scale > MAX_SCALE ||
               !phi->uncore_scale || phi->uncore_scale > MAX_SCALE) {
        error_setg(errp, "a scale must be from 1 to %d", MAX_SCALE);
    } else if (cache && (!is_power_of_2(cache) || cache < MiB || cache > GiB)) {
        error_setg(errp, "mcdram-cache-size must be a power of two "
                   "from 1M to 1G");
    } else {
        return true;
    }
    return false;
}

static unsigned offcore_sharers(const PhiState *phi)
{
    return phi->guesses[PHI_OFFCORE_PER_THREAD] ? 1 :
           phi->guesses[PHI_OFFCORE_PER_CORE] ? phi->ids_per_core :
           phi->ids_per_tile;
}

static void attach_threads(PhiState *phi)
{
    CPUState *cpu;

    CPU_FOREACH(cpu) {
        phi->nr_ids = MAX(phi->nr_ids, X86_CPU(cpu)->apic_id + 1);
    }
    phi->nr_ids = ROUND_UP(phi->nr_ids, phi->ids_per_core);
    phi->threads = g_new0(PhiThread, phi->nr_ids);
    CPU_FOREACH(cpu) {
        unsigned id = X86_CPU(cpu)->apic_id;
        PhiThread *thread = &phi->threads[id];

        thread->phi = phi;
        thread->env = cpu_env(cpu);
        thread->id = id;
        thread->core = &phi->threads[ROUND_DOWN(id, phi->ids_per_core)];
        thread->offcore =
            phi->threads[ROUND_DOWN(id, offcore_sharers(phi))].own_offcore;
        thread->env->phi.thread = thread;
    }
}

static void phi_realize(DeviceState *dev, Error **errp)
{
    PhiState *phi = PHI_PMU(dev);

    if (!check_properties(phi, errp) || !phi_guesses_realize(phi, errp) ||
        !phi_log_realize(phi, errp)) {
        return;
    }
    if (!phi->knc && phi->has_uncore) {
        phi->uncore = phi_uncore_new(phi);
    }
    if (!phi_faults_realize(phi, errp) ||
        (phi->uncore && !phi_uncore_plug(phi->uncore, errp))) {
        return;
    }
    attach_threads(phi);
    phi_instrument_realize(phi);

    /* A device without a bus is not reached by the system reset. */
    qemu_register_reset(phi_reset, phi);
}

static const Property phi_properties[] = {
    DEFINE_PROP_BOOL("knc", PhiState, knc, false),
    DEFINE_PROP_BOOL("uncore", PhiState, has_uncore, true),
    DEFINE_PROP_BOOL("full-width", PhiState, full_width, true),
    DEFINE_PROP_BOOL("meter", PhiState, meter, false),
    DEFINE_PROP_BOOL("stalls", PhiState, stalls, false),
    DEFINE_PROP_BOOL("prefetch", PhiState, prefetch, false),
    DEFINE_PROP_BOOL("dram-energy", PhiState, dram_energy, true),
    DEFINE_PROP_UINT32("package-watts", PhiState, package_watts, 42),
    DEFINE_PROP_UINT32("ids-per-core", PhiState, ids_per_core, 4),
    DEFINE_PROP_UINT32("ids-per-tile", PhiState, ids_per_tile, 8),
    DEFINE_PROP_UINT32("enabled-tiles", PhiState, enabled_tiles, 1),
    DEFINE_PROP_UINT32("ddr-background", PhiState, ddr_background, 0),
    DEFINE_PROP_UINT32("core-scale", PhiState, core_scale, 1),
    DEFINE_PROP_UINT32("uncore-scale", PhiState, uncore_scale, 1),
    DEFINE_PROP_SIZE("mcdram-base", PhiState, mcdram_base, 0),
    DEFINE_PROP_SIZE("mcdram-cache-size", PhiState, mcdram_cache_size, 0),
    DEFINE_PROP_STRING("guesses", PhiState, guess_list),
    DEFINE_PROP_STRING("trace", PhiState, trace_path),
    DEFINE_PROP_STRING("errors", PhiState, errors_path),

    DEFINE_PROP_STRING("absent-box", PhiState, faults.absent_boxes),
    DEFINE_PROP_STRING("all-ones", PhiState, faults.all_ones_boxes),
    DEFINE_PROP_STRING("no-extended-config", PhiState,
                       faults.short_config_boxes),
    DEFINE_PROP_STRING("msr-fault", PhiState, faults.msrs),
    DEFINE_PROP_STRING("late-msr-fault", PhiState, faults.late_msrs),
    DEFINE_PROP_BOOL("near-wrap", PhiState, faults.near_wrap, false),
    DEFINE_PROP_BOOL("carry", PhiState, faults.carry, false),
    DEFINE_PROP_BOOL("global-freeze", PhiState, faults.global_freeze, false),
    DEFINE_PROP_BOOL("boxes-frozen", PhiState, faults.boxes_frozen, false),
    DEFINE_PROP_BOOL("boxes-running", PhiState, faults.boxes_running, false),
    DEFINE_PROP_BOOL("core-running", PhiState, faults.core_running, false),
};

static const VMStateDescription phi_vmstate = {
    .name = TYPE_PHI_PMU,
    .unmigratable = true,
};

static void phi_class_init(ObjectClass *klass, void *data)
{
    DeviceClass *dc = DEVICE_CLASS(klass);

    dc->desc = "Xeon Phi performance monitoring";
    dc->realize = phi_realize;
    dc->hotpluggable = false;
    dc->vmsd = &phi_vmstate;
    device_class_set_props(dc, phi_properties);
    set_bit(DEVICE_CATEGORY_MISC, dc->categories);
}

static const TypeInfo phi_types[] = {
    {
        .name = TYPE_PHI_PMU,
        .parent = TYPE_DEVICE,
        .instance_size = sizeof(PhiState),
        .class_init = phi_class_init,
    },
};

DEFINE_TYPES(phi_types)
