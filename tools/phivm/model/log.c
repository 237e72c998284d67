/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the trace of all accesses, and the log of illegal ones
 *
 * Each has a file of its own, since QEMU's log also takes the complaints of
 * other devices. By default nothing illegal faults, so that one run shows
 * every mistake.
 */
#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qemu/log.h"
#include "hw/pci/pci.h"
#include "phi.h"

static bool open_log(FILE **file, const char *path, Error **errp)
{
    if (!path) {
        return true;
    }
    *file = fopen(path, "w");
    if (!*file) {
        error_setg_file_open(errp, errno, path);
        return false;
    }
    /* A guest that hangs is killed, and its last lines matter most. */
    setvbuf(*file, NULL, _IOLBF, 0);
    return true;
}

bool phi_log_realize(PhiState *phi, Error **errp)
{
    return open_log(&phi->trace, phi->trace_path, errp) &&
           open_log(&phi->errors, phi->errors_path, errp);
}

#define LINE_FORMAT "%d %s %s 0x%" PRIx64 " %s"

static int current_index(void)
{
    return current_cpu ? current_cpu->cpu_index : -1;
}

void phi_trace(PhiState *phi, const char *operation, const char *address,
               uint64_t value, const char *name)
{
    if (phi->trace) {
        fprintf(phi->trace, LINE_FORMAT "\n", current_index(), operation,
                address, value, name);
    }
}

static char *describe(const PhiAccess *access)
{
    g_autoptr(GString) address = g_string_new(NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    const char *operation = access->write ? "wrmsr" : "rdmsr";

    if (access->devfn >= 0) {
        operation = access->write ? "wrpci" : "rdpci";
        g_string_printf(address, "%d.%d+", PCI_SLOT(access->devfn),
                        PCI_FUNC(access->devfn));
    }
    g_string_append_printf(address, "0x%x", access->address);

    if (access->box) {
        g_string_printf(name, "%s.", access->box);
    }
    g_string_append(name, access->name);
    if (access->index != PHI_NO_INDEX) {
        g_string_append_printf(name, "%d", access->index);
    }
    g_string_append(name, access->suffix ?: "");

    return g_strdup_printf(LINE_FORMAT, current_index(), operation,
                           address->str, access->value, name->str);
}

void phi_access_done(const PhiAccess *access)
{
    PhiState *phi = access->phi;

    if (phi->meter) {
        qatomic_inc(&phi->accesses);
    }
    if (phi->trace) {
        g_autofree char *line = describe(access);

        fprintf(phi->trace, "%s\n", line);
    }
}

void phi_illegal(const PhiAccess *access, const char *format, ...)
{
    g_autofree char *line = describe(access);
    g_autofree char *reason = NULL;
    va_list arguments;

    va_start(arguments, format);
    reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    qemu_log_mask(LOG_GUEST_ERROR, TYPE_PHI_PMU ": %s: %s\n", line, reason);
    if (access->phi->errors) {
        fprintf(access->phi->errors, "%s: %s\n", line, reason);
    }
}

static void refuse_if_strict(PhiAccess *access)
{
    access->refused = access->devfn < 0 &&
                      access->phi->guesses[PHI_ILLEGAL_MSR_FAULTS];
}

uint64_t phi_valid_bits(PhiAccess *access, uint64_t valid)
{
    if (access->value & ~valid) {
        phi_illegal(access, "reserved bits 0x%" PRIx64, access->value & ~valid);
        refuse_if_strict(access);
    }
    return access->value & valid;
}

void phi_read_write(PhiAccess *access, uint64_t *reg, uint64_t valid)
{
    if (access->write) {
        uint64_t value = phi_valid_bits(access, valid);

        *reg = access->refused ? *reg : value;
    } else {
        access->value = *reg;
    }
}

void phi_read_only(PhiAccess *access, uint64_t value)
{
    if (access->write) {
        phi_illegal(access, "read-only register");
        refuse_if_strict(access);
    } else {
        access->value = value;
    }
}

void phi_stray(PhiAccess *access)
{
    access->name = "stray";
    refuse_if_strict(access);
    if (access->write) {
        phi_illegal(access, "no such register");
    }
}
