/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the device, its faults and its logs
 */
#ifndef PHI_H
#define PHI_H

#include "hw/qdev-core.h"
#include "qemu/thread.h"
#include "qom/object.h"
#include "guess.h"
#include "tcg.h"

/* Guessed, like every timing in the model. */
#define PHI_CYCLES_PER_STEP 2
#define PHI_DDR_LATENCY     180
#define PHI_MCDRAM_LATENCY  220

#define TYPE_PHI_PMU "phi-pmu"
OBJECT_DECLARE_SIMPLE_TYPE(PhiState, PHI_PMU)

typedef struct PhiThread PhiThread;
typedef struct PhiUncore PhiUncore;

typedef struct PhiFaults {
    /* Properties. The strings are lists, separated by colons. */
    char *absent_boxes;
    char *all_ones_boxes;
    char *short_config_boxes;
    char *msrs;
    char *late_msrs;
    bool near_wrap;
    bool carry;
    bool global_freeze;
    bool boxes_frozen;
    bool boxes_running;
    bool core_running;

    GHashTable *msr_set;
    GHashTable *late_msr_set;
    bool switched_on;
} PhiFaults;

struct PhiState {
    DeviceState parent_obj;

    /* Properties. */
    bool knc;
    bool has_uncore;
    bool full_width;
    bool meter;
    bool stalls;
    bool prefetch;
    bool dram_energy;           /* off: its MSR reads 0 */
    uint32_t package_watts;
    uint32_t ids_per_core;      /* APIC IDs, whether or not a CPU has them */
    uint32_t ids_per_tile;
    uint32_t enabled_tiles;
    uint32_t ddr_background;    /* reads in a second */
    uint32_t core_scale;
    uint32_t uncore_scale;
    uint64_t mcdram_base;       /* MCDRAM is from here up; 0: none */
    uint64_t mcdram_cache_size; /* 0: DDR is not cached */
    char *guess_list;
    char *trace_path;
    char *errors_path;
    PhiFaults faults;

    bool guesses[PHI_GUESS_COUNT];
    FILE *trace;
    FILE *errors;
    uint64_t accesses;

    PhiThread *threads;         /* by APIC ID; env is NULL in the holes */
    unsigned nr_ids;
    PhiUncore *uncore;          /* KNC has none */

    QemuMutex instrument_lock;  /* for the rest */
    unsigned counting;          /* threads and boxes */
    bool has_counted;           /* since the timer last looked */
    bool instrumented;
    QEMUTimer *linger;
};

/* One access to a register, as it passes from the guest to the trace. */
typedef struct PhiAccess {
    PhiState *phi;
    bool write;
    int devfn;                  /* of a config space access; -1 for an MSR */
    uint32_t address;
    uint64_t value;
    bool refused;               /* it has no effect, and faults */

    /* Filled in by the register. The full name is "box.name<index>suffix". */
    const char *box;
    const char *name;
    int index;
    const char *suffix;
} PhiAccess;

#define PHI_NO_INDEX (-1)

/* energy.c */
bool phi_energy_msr(const PhiState *phi, PhiAccess *access);

/* fault.c */
bool phi_faults_realize(PhiState *phi, Error **errp);
bool phi_msr_faults(PhiState *phi, uint32_t msr);

/* guess.c */
bool phi_guesses_realize(PhiState *phi, Error **errp);

/* instrument.c */
void phi_instrument_realize(PhiState *phi);
void phi_note_counting(PhiState *phi, bool *was_counting, bool counting);

/* log.c */
bool phi_log_realize(PhiState *phi, Error **errp);
void phi_trace(PhiState *phi, const char *operation, const char *address,
               uint64_t value, const char *name);
void phi_access_done(const PhiAccess *access);
void G_GNUC_PRINTF(2, 3) phi_illegal(const PhiAccess *access,
                                     const char *format, ...);

/* The value being written, less any bit outside @valid, which is logged. */
uint64_t phi_valid_bits(PhiAccess *access, uint64_t valid);

/* Serve an access to a plain register, a constant, or no register at all. */
void phi_read_write(PhiAccess *access, uint64_t *reg, uint64_t valid);
void phi_read_only(PhiAccess *access, uint64_t value);
void phi_stray(PhiAccess *access);

/* Whether @access is to one of @count registers from @first; names it if so. */
static inline bool phi_decode_array(PhiAccess *access, const char *name,
                                    uint32_t first, unsigned count,
                                    unsigned stride)
{
    uint32_t offset = access->address - first;

    if (!first || offset >= count * stride) {
        return false;
    }
    access->name = name;
    access->index = offset / stride;
    return true;
}

static inline bool phi_decode(PhiAccess *access, const char *name,
                              uint32_t address)
{
    if (!address || access->address != address) {
        return false;
    }
    access->name = name;
    return true;
}

#endif
