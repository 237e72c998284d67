# SPDX-License-Identifier: GPL-2.0
$(SUITE)/system/bench/sweep: $(OBJECTS)/kernel/capture/lib/capture.o

# These need glibc: for PAPI, and to be preloaded into.
include tools/libphipmu/build.mk

BENCH_PROGRAMS := $(addprefix $(SUITE)/system/bench/programs/,regions allocations)
PROGRAMS += $(BENCH_PROGRAMS)

$(BENCH_PROGRAMS): $(SUITE)/%: %.c system/bench/lib/meter.c $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) -I$(LIBPHIPMU) $(CFLAGS) -pthread -o $@ $(filter %.c,$^) \
		$(addprefix harness/lib/,workload.c topology.c machine.c) \
		-L$(LIBPHIPMU_HOST) -Wl,--as-needed -lphipmu -lpapi
