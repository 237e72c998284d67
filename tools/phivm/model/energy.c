/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: Knights Landing's energy counters (RAPL)
 *
 * The constants are those of a Xeon Phi 7210. Power does not follow the load.
 */
#include "qemu/osdep.h"
#include "qemu/host-utils.h"
#include "qemu/timer.h"
#include "phi.h"

enum {
    RAPL_UNITS          = 0x606,
    PACKAGE_LIMITS      = 0x610,
    PACKAGE_ENERGY      = 0x611,
    PACKAGE_INFO        = 0x614,
    DRAM_ENERGY         = 0x619,
    CORE_ENERGY         = 0x639,
};

/* Each unit is 2 to the minus so many. DRAM's is not the one in RAPL_UNITS. */
#define WATT_BITS           3
#define PACKAGE_JOULE_BITS  14
#define DRAM_JOULE_BITS     16
#define SECOND_BITS         10

#define TDP_WATTS           215ull
#define BURST_WATTS         258ull
#define LIMIT_ENABLE        BIT(15)
#define DRAM_MILLIWATTS     2300

static uint32_t energy(uint32_t milliwatts, unsigned joule_bits)
{
    uint64_t microjoules = muldiv64(qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL),
                                    milliwatts, SCALE_MS);

    return muldiv64(microjoules, 1u << joule_bits, 1000000);
}

/* Writes are left to QEMU, which drops them. */
bool phi_energy_msr(const PhiState *phi, PhiAccess *access)
{
    if (!phi->uncore || access->write) {
        return false;
    }
    switch (access->address) {
    case RAPL_UNITS:
        access->value = SECOND_BITS << 16 | PACKAGE_JOULE_BITS << 8 | WATT_BITS;
        return true;
    case PACKAGE_LIMITS:
        access->value = (BURST_WATTS << WATT_BITS | LIMIT_ENABLE) << 32 |
                        TDP_WATTS << WATT_BITS | LIMIT_ENABLE;
        return true;
    case PACKAGE_INFO:
        access->value = TDP_WATTS << WATT_BITS;
        return true;
    case PACKAGE_ENERGY:
        access->value = energy(phi->package_watts * 1000, PACKAGE_JOULE_BITS);
        return true;
    case DRAM_ENERGY:
        access->value = energy(phi->dram_energy ? DRAM_MILLIWATTS : 0,
                               DRAM_JOULE_BITS);
        return true;
    case CORE_ENERGY:
        access->value = 0;
        return true;
    }
    return false;
}
