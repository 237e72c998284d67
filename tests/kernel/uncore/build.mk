# SPDX-License-Identifier: GPL-2.0

# Debian's libpfm4 is built for glibc.
$(SUITE)/kernel/uncore/libpfm_names: kernel/uncore/libpfm_names.c harness/lib/machine.c $(HEADERS)
	@mkdir -p $(@D)
	$(or $(GLIBC_CC),gcc) $(CPPFLAGS) $(CFLAGS) -static -o $@ $(filter %.c,$^) -lpfm

PERF_TABLES ?= $(KSELFTEST_DIR)/../../perf/pmu-events/arch/x86/knightslanding
PROGRAMS += $(SUITE)/kernel/uncore/perf-events.txt

$(SUITE)/kernel/uncore/perf-events.txt: kernel/uncore/list-perf-events
	@mkdir -p $(@D)
	$< $(wildcard $(PERF_TABLES)/uncore*.json) >$@
