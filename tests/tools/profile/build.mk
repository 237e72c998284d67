# SPDX-License-Identifier: GPL-2.0
# The reports are tested on the host, with the tool as tests/tools/phipmu builds it.
include tools/phipmu/build.mk

# The 75/25 workload with a build ID, as most toolchains add one, and stripped.
PROGRAMS += $(foreach kind,symbols stripped, \
	$(addprefix $(SUITE)/tools/profile/$(kind)/,app app-dynamic))

$(SUITE)/tools/profile/symbols/app: $(OBJECTS)/harness/bin/workload.o $(SHARED)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--build-id -o $@ $^

$(SUITE)/tools/profile/symbols/app-dynamic: harness/bin/workload.c harness/lib/workload.c \
		harness/lib/machine.c harness/lib/topology.c $(HEADERS)
	@mkdir -p $(@D)
	cc $(CPPFLAGS) $(CFLAGS) -Wl,--build-id -o $@ $(filter %.c,$^)

$(SUITE)/tools/profile/stripped/%: $(SUITE)/tools/profile/symbols/%
	@mkdir -p $(@D)
	strip -o $@ $<
