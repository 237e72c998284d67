/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: Knights Landing's precise events, in record format 2
 *
 * The event that overflows the counter is the one recorded. The chip records
 * the one after it.
 */
#include "qemu/osdep.h"
#include "core.h"

#define WITH_DATA_ADDRESS PHI_SIGNAL_RANGE(LOAD_L1_HIT, STORE_L2_MISS)

/* Both are little-endian, in guest virtual memory. */
typedef struct DebugStore {
    uint64_t branch_trace[4];
    uint64_t base;
    uint64_t index;
    uint64_t limit;
    uint64_t threshold;
    uint64_t counter_reset;
} DebugStore;

static const int recorded_registers[] = {
    R_EAX, R_EBX, R_ECX, R_EDX, R_ESI, R_EDI, R_EBP, R_ESP,
    R_R8, R_R9, R_R10, R_R11, R_R12, R_R13, R_R14, R_R15,
};

typedef struct PebsRecord {
    uint64_t flags;
    uint64_t next_ip;
    uint64_t registers[ARRAY_SIZE(recorded_registers)];
    uint64_t status;
    uint64_t data_address;
    uint64_t reserved1[2];
    uint64_t event_ip;
    uint64_t reserved2;
} PebsRecord;

QEMU_BUILD_BUG_ON(sizeof(PebsRecord) != 192);

static PebsRecord make_record(PhiThread *thread, const PhiCounter *counter)
{
    CPUX86State *env = thread->env;
    PebsRecord record = {
        .flags = cpu_to_le64(cpu_compute_eflags(env)),
        .next_ip = cpu_to_le64(env->eip),
        .status = cpu_to_le64(BIT(counter - thread->counters)),
        .event_ip = cpu_to_le64(env->phi.ip),
    };

    for (size_t i = 0; i < ARRAY_SIZE(recorded_registers); i++) {
        record.registers[i] = cpu_to_le64(env->regs[recorded_registers[i]]);
    }
    if (counter->event.signals & WITH_DATA_ADDRESS) {
        record.data_address = cpu_to_le64(thread->data_address);
    }
    return record;
}

/*
 * Records the last instruction and reloads @counter. Returns whether the
 * buffer wants an interrupt. A full or unmapped buffer loses the record.
 */
bool phi_pebs_record(PhiThread *thread, PhiCounter *counter)
{
    CPUState *cpu = env_cpu(thread->env);
    PebsRecord record = make_record(thread, counter);
    DebugStore store;
    uint64_t index;

    if (cpu_memory_rw_debug(cpu, thread->ds_area, &store, sizeof(store),
                            false)) {
        return false;
    }
    counter->value = le64_to_cpu(store.counter_reset) & PHI_COUNTER_MASK;

    index = le64_to_cpu(store.index);
    if (index + sizeof(record) <= le64_to_cpu(store.limit) &&
        !cpu_memory_rw_debug(cpu, index, &record, sizeof(record), true)) {
        index += sizeof(record);
        store.index = cpu_to_le64(index);
        cpu_memory_rw_debug(cpu, thread->ds_area + offsetof(DebugStore, index),
                            &store.index, sizeof(store.index), true);
    }
    if (index < le64_to_cpu(store.threshold)) {
        return false;
    }
    thread->status |= R_GLOBAL_BUFFER_MASK;
    return true;
}
