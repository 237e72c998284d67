# SPDX-License-Identifier: GPL-2.0
#
# The tool is built twice: as users get it, and as for a card, static, for 2.6 kernels.
# SANITIZE holds flags for the first. Other subjects include this file too.

ifndef PHIPMU
PHIPMU := ../tools/phipmu
PHIPMU_SOURCES := $(shell find $(PHIPMU) ../tools/libphipmu ../tools/lib -name build -prune -o -type f -print)
PHIPMU_PROGRAMS := $(SUITE)/tools/phipmu/programs
PHIPMU_CARD := $(OBJECTS)/card
PHIPMU_PRELOADS := $(addprefix $(PHIPMU_PROGRAMS)/,fake-perf.so log-perf.so many-mains.so)
PHIPMU_PARSERS := $(addprefix $(PHIPMU_PROGRAMS)/,round-trip like-libpfm would-open)
HOSTCC ?= cc

PROGRAMS += $(SUITE)/bin/phipmu $(SUITE)/tools/phipmu/card/phipmu $(PHIPMU_PRELOADS) $(PHIPMU_PARSERS)

$(SUITE)/bin/phipmu: $(PHIPMU_SOURCES)
	$(MAKE) -C $(PHIPMU) O=$(OBJECTS)/host CC='$(HOSTCC)' CFLAGS='-O2 -g $(or $(SANITIZE),-Werror)'
	install -D $(OBJECTS)/host/phipmu/phipmu $@

# Only these two of the host's archives, because its libc.a lies beside them.
$(SUITE)/tools/phipmu/card/phipmu: $(PHIPMU_SOURCES) $(OBJECTS)/tools/phipmu/programs/unfortify.o
	mkdir -p $(PHIPMU_CARD)
	ln -sf "$$($(HOSTCC) -print-file-name=libpfm.a)" \
		"$$($(HOSTCC) -print-file-name=libjansson.a)" $(PHIPMU_CARD)
	$(MAKE) -C $(PHIPMU) O=$(PHIPMU_CARD) CARD=yes CC='$(CC)' CPPFLAGS='-idirafter /usr/include' \
		CFLAGS='-O2 -Werror' LDFLAGS='-static -L$(PHIPMU_CARD)' LDLIBS=$(lastword $^)
	install -D $(PHIPMU_CARD)/phipmu/phipmu $@

$(PHIPMU_PRELOADS): $(SUITE)/%.so: %.c
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) $(CFLAGS) -shared -fPIC -o $@ $<

$(PHIPMU_PARSERS): $(SUITE)/%: %.c $(SUITE)/bin/phipmu $(HEADERS)
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) -iquote ../tools/lib -iquote ../tools/libphipmu -o $@ $< \
		$(OBJECTS)/host/phipmu/libphipmu/libphipmu.a -lpfm -pthread
endif
