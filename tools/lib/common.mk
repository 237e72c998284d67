# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# What the library's and the tool's Makefiles share.

include ../../version.mk

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man

O ?= build
OUT := $(O)/$(NAME)
CFLAGS ?= -O2 -g
ALL_CFLAGS = -std=gnu99 -Wall -Wextra -pthread -D_GNU_SOURCE -iquote ../lib $(CPPFLAGS) $(CFLAGS)
# The card's glibc has clock_gettime() in librt.
LIBS := -pthread -lrt

has_header = $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -E -include $(1) -x c /dev/null \
	>/dev/null 2>&1 && echo yes || echo no)

ifndef LIBPFM
LIBPFM := $(call has_header,perfmon/pfmlib.h)
endif
ifeq ($(LIBPFM),yes)
ALL_CFLAGS += -DHAVE_LIBPFM
LIBS += -lpfm
endif

.DELETE_ON_ERROR:
.PHONY: all install clean FORCE
all:

# A build for the card must not pick up the host's objects.
$(OUT)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(CC) $(ALL_CFLAGS)' | cmp -s - $@ || echo '$(CC) $(ALL_CFLAGS)' >$@

# $(call sources,FOLDER...): the C files in and below them.
sources = $(sort $(shell find $(1) -name '*.c'))

clean:
	rm -rf $(OUT)
