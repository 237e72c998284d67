# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
#   make [O=dir] [CC=] [AR=] [CFLAGS=] [LIBPFM=yes|no]
#   make install [PREFIX=] [LIBDIR=] [DESTDIR=]

NAME := libphipmu
include ../lib/common.mk

MAJOR := $(firstword $(subst ., ,$(VERSION)))
SONAME := libphipmu.so.$(MAJOR)
SHARED := libphipmu.so.$(VERSION)
# A library of its own, so that a program can link both libphipmu and LIKWID.
MARKERS := libphipmu-likwid.so
HEADERS := $(wildcard *.h regions/*.h) $(shell find ../lib -name '*.h')
OBJECTS := $(patsubst %.c,$(OUT)/%.o,$(wildcard *.c regions/*.c))
LIB_OBJECTS := $(patsubst ../lib/%.c,$(OUT)/lib/%.o,$(call sources,../lib))
GROUPS := $(wildcard ../groups/*/*.group)

# The loader is told of a folder of the system's. For another, pkg-config gives a run path.
IN_SYSTEM := $(filter /lib% /usr/lib% /usr/local/lib%,$(LIBDIR))
ifeq ($(IN_SYSTEM),)
RUN_PATH := -Wl,-rpath,$${libdir}
endif

.PHONY: static
all: static $(OUT)/$(SHARED) $(OUT)/$(MARKERS).$(VERSION)
static: $(OUT)/libphipmu.a
	@:

$(OBJECTS) $(OUT)/likwid/markers.o: $(OUT)/%.o: %.c $(HEADERS) $(OUT)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -fPIC -c -o $@ $<

$(LIB_OBJECTS): $(OUT)/lib/%.o: ../lib/%.c $(HEADERS) $(OUT)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -fPIC -c -o $@ $<

$(OUT)/groups.o: ../groups/embed $(GROUPS) $(dir $(GROUPS)) $(HEADERS) $(OUT)/flags
	../groups/embed >$(OUT)/groups.c
	$(CC) $(ALL_CFLAGS) -fPIC -c -o $@ $(OUT)/groups.c

# It holds all of tools/lib, and a program takes from that what it needs.
$(OUT)/libphipmu.a: $(OBJECTS) $(LIB_OBJECTS) $(OUT)/groups.o
	rm -f $@
	$(AR) qcs $@ $^

# It stays loaded, because threads that end call back into it.
link_shared = $(CC) $(CFLAGS) $(LDFLAGS) -shared \
	-Wl,-soname,$(@F:.$(VERSION)=.$(MAJOR)),--version-script=$(filter %.map,$^) \
	-Wl,-z,defs,-z,nodelete,-Bsymbolic-functions -o $@ $(filter %.o %.a,$^) $(LIBS)

$(OUT)/$(SHARED): $(OBJECTS) $(OUT)/libphipmu.a libphipmu.map
	$(link_shared)

$(OUT)/$(MARKERS).$(VERSION): $(OUT)/likwid/markers.o $(OUT)/libphipmu.a likwid/markers.map
	$(link_shared)

install: all
	install -d '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(DESTDIR)$(INCLUDEDIR)' \
		'$(DESTDIR)$(MANDIR)/man3' '$(DESTDIR)$(DATADIR)/doc/phipmu/examples'
	install -m 644 $(OUT)/libphipmu.a '$(DESTDIR)$(LIBDIR)'
	for library in libphipmu.so $(MARKERS); do \
		install -m 755 $(OUT)/$$library.$(VERSION) '$(DESTDIR)$(LIBDIR)' && \
		ln -sf $$library.$(VERSION) '$(DESTDIR)$(LIBDIR)'/$$library.$(MAJOR) && \
		ln -sf $$library.$(MAJOR) '$(DESTDIR)$(LIBDIR)'/$$library || exit; \
	done
	install -m 644 phipmu.h phipmu.hpp phipmu.f90 '$(DESTDIR)$(INCLUDEDIR)'
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
		-e 's|@VERSION@|$(VERSION)|; s|@LIBS@|$(LIBS)|; s|@RUN_PATH@|$(RUN_PATH)|; s| $$||' \
		phipmu.pc.in >$(OUT)/phipmu.pc
	install -m 644 $(OUT)/phipmu.pc '$(DESTDIR)$(LIBDIR)/pkgconfig'
	install -m 644 examples/*.c '$(DESTDIR)$(DATADIR)/doc/phipmu/examples'
	install -m 644 man/*.3 '$(DESTDIR)$(MANDIR)/man3'
	@# A page also serves the other calls in its NAME section.
	for page in $(notdir $(wildcard man/*.3)); do \
		for call in $$(sed -n '/^\.SH NAME/ { n; s/ \\-.*//; s/,//g; p; }' man/$$page); do \
			[ $$call.3 = $$page ] || \
				ln -sf $$page '$(DESTDIR)$(MANDIR)/man3/'$$call.3 || exit; \
		done; \
	done
ifeq ($(DESTDIR)$(RUN_PATH),)
	@./tell-loader '$(LIBDIR)' $(SONAME)
endif
