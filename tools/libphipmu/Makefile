# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
#   make [O=dir] [CC=] [AR=] [CFLAGS=] [LIBPFM=yes|no]
#   make install [PREFIX=] [LIBDIR=] [DESTDIR=]

NAME := libphipmu
include ../lib/common.mk

SONAME := libphipmu.so.$(firstword $(subst ., ,$(VERSION)))
SHARED := libphipmu.so.$(VERSION)
HEADERS := $(wildcard *.h) $(shell find ../lib -name '*.h')
OBJECTS := $(patsubst %.c,$(OUT)/%.o,$(wildcard *.c))
LIB_OBJECTS := $(patsubst ../lib/%.c,$(OUT)/lib/%.o,$(call sources,../lib))

# The loader is told of a folder of the system's. For another, pkg-config gives a run path.
IN_SYSTEM := $(filter /lib% /usr/lib% /usr/local/lib%,$(LIBDIR))
ifeq ($(IN_SYSTEM),)
RUN_PATH := -Wl,-rpath,$${libdir}
endif

.PHONY: static
all: static $(OUT)/$(SHARED)
static: $(OUT)/libphipmu.a
	@:

$(OBJECTS): $(OUT)/%.o: %.c $(HEADERS) $(OUT)/flags
	$(CC) $(ALL_CFLAGS) -fPIC -c -o $@ $<

$(LIB_OBJECTS): $(OUT)/lib/%.o: ../lib/%.c $(HEADERS) $(OUT)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -fPIC -c -o $@ $<

# It holds all of tools/lib, and a program takes from that what it needs.
$(OUT)/libphipmu.a: $(OBJECTS) $(LIB_OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

# It stays loaded, because threads that end call back into it.
$(OUT)/$(SHARED): $(OBJECTS) $(OUT)/libphipmu.a libphipmu.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script=libphipmu.map \
		-Wl,-z,defs,-z,nodelete,-Bsymbolic-functions -o $@ $(filter %.o %.a,$^) $(LIBS)

install: all
	install -d '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(DESTDIR)$(INCLUDEDIR)' \
		'$(DESTDIR)$(MANDIR)/man3' '$(DESTDIR)$(DATADIR)/doc/phipmu/examples'
	install -m 644 $(OUT)/libphipmu.a '$(DESTDIR)$(LIBDIR)'
	install -m 755 $(OUT)/$(SHARED) '$(DESTDIR)$(LIBDIR)'
	ln -sf $(SHARED) '$(DESTDIR)$(LIBDIR)/$(SONAME)'
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libphipmu.so'
	install -m 644 phipmu.h '$(DESTDIR)$(INCLUDEDIR)'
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
