# SPDX-License-Identifier: GPL-2.0
# The reports are tested on the host, with the tool as tests/phipmu builds it.
include phipmu/build.mk

# The 75/25 workload with a build ID, as most toolchains add one, and stripped.
PROGRAMS += $(foreach kind,symbols stripped,$(addprefix $(SUITE)/profile/$(kind)/,app app-dynamic))

$(SUITE)/profile/symbols/app: $(OBJECTS)/bin/workload.o $(SHARED)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--build-id -o $@ $^

$(SUITE)/profile/symbols/app-dynamic: bin/workload.c lib/workload.c lib/machine.c $(HEADERS)
	@mkdir -p $(@D)
	cc $(CPPFLAGS) $(CFLAGS) -Wl,--build-id -o $@ $(filter %.c,$^)

$(SUITE)/profile/stripped/%: $(SUITE)/profile/symbols/%
	@mkdir -p $(@D)
	strip -o $@ $<
