/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: choose among the answers of guess.h
 */
#include "qemu/osdep.h"
#include "qapi/error.h"
#include "phi.h"

/* The words that choose each. Documentation/model.rst explains them. */
static const char *const answers[PHI_GUESS_COUNT] = {
    [PHI_BOX_RESET_STICKY] = "box-reset=sticky",
    [PHI_FREEZE_NEEDS_ENABLE] = "freeze-needs-enable=on",
    [PHI_GLOBAL_FREEZE_HIDDEN] = "global-freeze-reads=0",
    [PHI_STATUS_WRITE_ZERO] = "status-clear=write-0",
    [PHI_SELECT_CLEAR_MEMORY_ONLY] = "select-clear=memory",
    [PHI_PCI_COUNTER_LATCHED] = "pci-latch=on",
    [PHI_CHA_COUNT_ENABLED] = "cha-count=enabled",
    [PHI_CHA_FILTERS_START_OPEN] = "cha-filter-reset=open",
    [PHI_CHA_TID_TILE] = "cha-tid=tile",
    [PHI_CHA_STATE_ON_3D] = "cha-state-event=0x3d",
    [PHI_TILE_CHA_OTHER] = "tile-cha=other",
    [PHI_OFFCORE_PER_CORE] = "offcore-scope=core",
    [PHI_OFFCORE_PER_THREAD] = "offcore-scope=thread",
    [PHI_OFFCORE_TIED] = "offcore-counter=tied",
    [PHI_OFFCORE_SNOOP_OPTIONAL] = "offcore-snoop=optional",
    [PHI_CORE_STARTS_DISABLED] = "core-enable-reset=off",
    [PHI_INIT_CLEARS_PMU] = "cpu-online=clears",
    [PHI_ILLEGAL_MSR_FAULTS] = "illegal-msr=faults",
    [PHI_KNC_LVT_MASK] = "knc-lvt-mask=on",
    [PHI_KNC_SPFLT_INERT] = "knc-spflt=inert",
    [PHI_KNC_SELECT_19_STORED] = "knc-select-19=stored",
};

bool phi_guesses_realize(PhiState *phi, Error **errp)
{
    g_auto(GStrv) words = g_strsplit(phi->guess_list ?: "", ":", -1);

    for (char **word = words; *word; word++) {
        PhiGuess guess = 0;

        while (!g_str_equal(*word, answers[guess])) {
            if (++guess == PHI_GUESS_COUNT) {
                error_setg(errp, "the model has no answer '%s'", *word);
                return false;
            }
        }
        phi->guesses[guess] = true;
    }
    return true;
}
