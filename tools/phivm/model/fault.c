/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the faults that name boxes or MSRs
 */
#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qemu/cutils.h"
#include "uncore.h"

static GStrv split_list(const char *list)
{
    return g_strsplit(list ?: "", ":", -1);
}

static bool parse_msrs(GHashTable **set, const char *list, Error **errp)
{
    g_auto(GStrv) words = split_list(list);

    for (char **word = words; *word; word++) {
        unsigned msr;

        if (qemu_strtoui(*word, NULL, 0, &msr)) {
            error_setg(errp, "'%s' is not the number of an MSR", *word);
            return false;
        }
        *set = *set ?: g_hash_table_new(NULL, NULL);
        g_hash_table_add(*set, GUINT_TO_POINTER(msr));
    }
    return true;
}

static bool parse_boxes(PhiState *phi, const char *list, PhiBoxFault fault,
                        Error **errp)
{
    g_auto(GStrv) words = split_list(list);

    for (char **word = words; *word; word++) {
        PhiBox *box = phi->uncore ? phi_box_named(phi->uncore, *word) : NULL;

        if (!box) {
            error_setg(errp, "this chip has no box '%s'", *word);
            return false;
        }
        if (fault != PHI_BOX_ABSENT && !box->type->pci_id) {
            error_setg(errp, "box '%s' is not a PCI function", *word);
            return false;
        }
        box->faults |= fault;
    }
    return true;
}

bool phi_faults_realize(PhiState *phi, Error **errp)
{
    PhiFaults *faults = &phi->faults;

    return parse_msrs(&faults->msr_set, faults->msrs, errp) &&
           parse_msrs(&faults->late_msr_set, faults->late_msrs, errp) &&
           parse_boxes(phi, faults->absent_boxes, PHI_BOX_ABSENT, errp) &&
           parse_boxes(phi, faults->all_ones_boxes, PHI_BOX_ALL_ONES, errp) &&
           parse_boxes(phi, faults->short_config_boxes, PHI_BOX_SHORT_CONFIG,
                       errp);
}

static bool has_msr(GHashTable *set, uint32_t msr)
{
    return set && g_hash_table_contains(set, GUINT_TO_POINTER(msr));
}

bool phi_msr_faults(PhiState *phi, uint32_t msr)
{
    PhiFaults *faults = &phi->faults;
    PhiBox *box = phi->uncore ? phi_box_with_msr(phi->uncore, msr) : NULL;

    return has_msr(faults->msr_set, msr) ||
           (qatomic_read(&faults->switched_on) &&
            has_msr(faults->late_msr_set, msr)) ||
           (box && (box->faults & PHI_BOX_ABSENT));
}
