# SPDX-License-Identifier: GPL-2.0
#
# The tool is built twice: as users get it, and as for a card, static, for 2.6 kernels.
# SANITIZE holds flags for the first. Other subjects include this file too.

ifndef PHIPMU
PHIPMU := ../tools/phipmu
PHIPMU_SOURCES := $(shell find $(PHIPMU) ../tools/libphipmu ../tools/lib ../tools/groups \
	../tools/preload -name build -prune -o -type f -print)
PHIPMU_PROGRAMS := $(SUITE)/tools/phipmu/programs
PHIPMU_CARD := $(OBJECTS)/card
PHIPMU_PRELOADS := $(addprefix $(PHIPMU_PROGRAMS)/,fake-perf.so log-perf.so many-mains.so \
	old-libpfm.so)
PHIPMU_PARSERS := $(addprefix $(PHIPMU_PROGRAMS)/,round-trip like-libpfm would-open)
HOSTCC ?= cc

PROGRAMS += $(SUITE)/bin/phipmu $(SUITE)/bin/card/phipmu $(PHIPMU_PRELOADS) $(PHIPMU_PARSERS)

$(SUITE)/bin/phipmu: $(PHIPMU_SOURCES)
	$(MAKE) -C $(PHIPMU) O=$(OBJECTS)/host CC='$(HOSTCC)' CFLAGS='-O2 -g $(or $(SANITIZE),-Werror)'
	install -D -t $(@D) $(addprefix $(OBJECTS)/host/phipmu/,libphipmu-place.so phipmu)

$(PHIPMU_CARD)/libjansson.a: ../tools/card/build-jansson
	CC='$(CC)' $< "$$($(BUILD) jansson-source)" $(@D)

$(SUITE)/bin/card/phipmu: $(PHIPMU_SOURCES) $(PHIPMU_CARD)/libjansson.a
	$(MAKE) -C $(PHIPMU) O=$(PHIPMU_CARD) CARD=yes LIBPFM=no CC='$(CC)' CPPFLAGS=-I$(PHIPMU_CARD) \
		CFLAGS='-O2 -Werror' LDFLAGS='-static -L$(PHIPMU_CARD)'
	install -D $(PHIPMU_CARD)/phipmu/phipmu $@

$(PHIPMU_PRELOADS): $(SUITE)/%.so: %.c
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) $(CFLAGS) -shared -fPIC -o $@ $<

$(PHIPMU_PARSERS): $(SUITE)/%: %.c $(SUITE)/bin/phipmu $(HEADERS)
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) -iquote ../tools/lib -iquote ../tools/libphipmu -o $@ $< \
		$(OBJECTS)/host/phipmu/libphipmu/libphipmu.a -lpfm -pthread
endif
