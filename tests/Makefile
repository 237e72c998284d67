# SPDX-License-Identifier: GPL-2.0
#
# Builds the suite into $(SUITE). The programs are static and linked with musl,
# so that one build runs on every kernel from 2.6.34 on.
#
#   make -C tests install INSTALL_PATH=dir	a copy to take to a real machine

BUILD := ../tools/phivm/build

O ?= $(shell $(BUILD) objects)/tests
OBJECTS := $(abspath $(O))
SUITE := $(OBJECTS)/suite
export INSTALL_PATH ?= $(DESTDIR)$(or $(PREFIX),/usr/local)/libexec/phi-pmu-tests
SUBJECTS ?= $(patsubst %/plan.ini,%,$(wildcard */*/plan.ini))

ifndef KSELFTEST_DIR
KSELFTEST_DIR := $(shell $(BUILD) linux-source)/tools/testing/selftests
endif
ifeq ($(origin CC),default)
CC := musl-gcc -idirafter $(shell $(BUILD) system-headers)
endif
WERROR = -Werror
STATIC = -static
CFLAGS = -O2 -g -std=gnu11 -Wall -Wextra $(WERROR)
CPPFLAGS = -D_GNU_SOURCE -Iharness/lib -isystem $(KSELFTEST_DIR)
LDFLAGS = $(STATIC) -pthread

copy = @mkdir -p $(@D) && cp --remove-destination $< $@
link = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a %.c,$^) $(LDLIBS) -lrt
library_objects = $(patsubst %.c,$(OBJECTS)/%.o,$(wildcard $(1)/lib/*.c))
SHARED := $(call library_objects,harness)
HEADERS := $(wildcard */*/*.h */*/lib/*.h)

# The suite has the layout of the sources, but for the harness's commands, which are at its top.
HELPERS := $(patsubst harness/%.c,$(SUITE)/%,$(wildcard harness/bin/*.c))
ENTRY_POINTS := $(SUITE)/run-suite $(SUITE)/write-report
PROGRAMS := $(HELPERS) $(ENTRY_POINTS) $(patsubst %.c,$(SUITE)/%,$(wildcard $(SUBJECTS:=/*.c)))
SCRIPTS_AND_DATA := $(addprefix $(SUITE)/,$(shell find harness/lib $(SUBJECTS) -type f \
	! -name '*.[ch]' ! -name '*.mk' ! -name '*.pyc'))

.PHONY: all install install-card
.SUFFIXES:
.SECONDARY:
.DELETE_ON_ERROR:
all:

# A subject's own rules may add to PROGRAMS, or take over the building of one.
include $(wildcard $(SUBJECTS:=/build.mk))

all: $(PROGRAMS) $(SCRIPTS_AND_DATA)

# $(call install,FILE...)
install = mkdir -p -- "$$INSTALL_PATH" && to=$$(realpath -- "$$INSTALL_PATH") && \
	cd $(SUITE) && cp --parents -t "$$to" $(patsubst $(SUITE)/%,%,$(1))

install: all
	$(call install,$(PROGRAMS) $(SCRIPTS_AND_DATA))
	./run --list-programs >"$$INSTALL_PATH/programs"

# For tools/card/build, whose host may have no Python to read the plans with.
CARD_PROGRAMS := $(shell sed '/SPDX/d' harness/card-programs)
CARD_SUPPORT := bin/survey harness/lib/tap.sh harness/lib/join-tap.awk

install-card: $(HELPERS) $(ENTRY_POINTS) $(addprefix $(SUITE)/,$(CARD_PROGRAMS) $(CARD_SUPPORT))
	$(call install,$^)
	printf '%s\n' $(CARD_PROGRAMS) >"$$INSTALL_PATH/programs"

$(OBJECTS)/%.o: %.c $(HEADERS) Makefile
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(SCRIPTS_AND_DATA): $(SUITE)/%: %
	$(copy)

$(ENTRY_POINTS): $(SUITE)/%: harness/%
	$(copy)

$(HELPERS): $(SUITE)/%: $(OBJECTS)/harness/%.o $(SHARED)
	$(link)

.SECONDEXPANSION:
$(SUITE)/%: $(OBJECTS)/%.o $(SHARED) $$(call library_objects,$$(*D))
	$(link)
