# SPDX-License-Identifier: GPL-2.0
#
# The tool is built twice: as users get it, and as for a card, static, for 2.6 kernels.
# SANITIZE holds flags for the first. Other subjects include this file too.

ifndef PHIPMU
PHIPMU := ../tools/phipmu
PHIPMU_SOURCES := $(wildcard $(PHIPMU)/*.* $(PHIPMU)/Makefile ../tools/libphipmu/*.*)
PHIPMU_PROGRAMS := $(SUITE)/phipmu/programs
PHIPMU_CARD := $(OBJECTS)/card
HOSTCC ?= cc

PROGRAMS += $(SUITE)/bin/phipmu $(SUITE)/phipmu/card/phipmu $(PHIPMU_PROGRAMS)/fake-perf.so \
	$(PHIPMU_PROGRAMS)/round-trip

$(SUITE)/bin/phipmu: $(PHIPMU_SOURCES)
	$(MAKE) -C $(PHIPMU) O=$(OBJECTS)/host CC='$(HOSTCC)' CFLAGS='-O2 -g $(or $(SANITIZE),-Werror)'
	install -D $(OBJECTS)/host/phipmu/phipmu $@

# Only these two of the host's archives, because its libc.a lies beside them.
$(SUITE)/phipmu/card/phipmu: $(PHIPMU_SOURCES) $(OBJECTS)/phipmu/programs/unfortify.o
	mkdir -p $(PHIPMU_CARD)
	ln -sf "$$($(HOSTCC) -print-file-name=libpfm.a)" \
		"$$($(HOSTCC) -print-file-name=libjansson.a)" $(PHIPMU_CARD)
	$(MAKE) -C $(PHIPMU) O=$(PHIPMU_CARD) CARD=yes CC='$(CC)' CPPFLAGS='-idirafter /usr/include' \
		CFLAGS='-O2 -Werror' LDFLAGS='-static -L$(PHIPMU_CARD)' LDLIBS=$(lastword $^)
	install -D $(PHIPMU_CARD)/phipmu/phipmu $@

$(PHIPMU_PROGRAMS)/fake-perf.so: phipmu/programs/fake-perf.c
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) $(CFLAGS) -shared -fPIC -o $@ $<

$(PHIPMU_PROGRAMS)/round-trip: phipmu/programs/round-trip.c $(SUITE)/bin/phipmu $(HEADERS)
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) -iquote $(PHIPMU) -iquote ../tools/libphipmu -o $@ $< \
		$(addprefix $(OBJECTS)/host/phipmu/,describe.o cli.o libphipmu/libphipmu.a) -lpfm -pthread
endif
