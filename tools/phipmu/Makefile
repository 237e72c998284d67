# SPDX-License-Identifier: GPL-2.0
#
#   make [O=dir] [CC=] [AR=] [CFLAGS=] [LIBPFM=yes|no] [CARD=yes]
#   make install [PREFIX=] [DESTDIR=]
#
# CARD=yes leaves out the commands that are of no use on a coprocessor card,
# and the libraries that only they need.

NAME := phipmu
LIBRARY := ../libphipmu
include ../lib/common.mk

ALL_CFLAGS += -iquote . -iquote $(LIBRARY) -DVERSION=\"$(VERSION)\"
LIBS += -ljansson -lm
SOURCES := $(patsubst ./%,%,$(call sources,.))
HEADERS := $(shell find . ../lib -name '*.h') $(LIBRARY)/phipmu.h common/commands.def
HOST_FOLDERS := common/formats $(shell sed -n 's/^HOST_COMMAND.\([a-z_]*\),.*/\1/p' common/commands.def)
ifeq ($(CARD),yes)
ALL_CFLAGS += -DFOR_CARD
SOURCES := $(filter-out $(HOST_FOLDERS:=/%),$(SOURCES))
else
LIBS += -ldw -lelf -lz
# Without libnuma, "phipmu place" says that its library is missing.
ifneq ($(call has_header,numaif.h),no)
PRELOAD := $(OUT)/libphipmu-place.so
endif
endif

OBJECTS := $(SOURCES:%.c=$(OUT)/%.o)
ARCHIVE := $(OUT)/libphipmu/libphipmu.a

all: $(OUT)/phipmu $(PRELOAD)

$(OUT)/%.o: %.c $(HEADERS) $(OUT)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -c -o $@ $<

$(OUT)/profile/card.o: profile/card.sh

# The static library, because only that gives access to tools/lib.
$(ARCHIVE): FORCE
	@$(MAKE) --no-print-directory -C $(LIBRARY) O=$(abspath $(OUT)) LIBPFM=$(LIBPFM) static

$(OUT)/phipmu: $(OBJECTS) $(ARCHIVE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

# It runs inside the user's program, which a sanitizer's runtime would have to come first in.
$(PRELOAD): $(wildcard ../preload/* ../lib/place/*) $(HEADERS) $(OUT)/flags
	$(CC) $(filter-out -fsanitize%,$(ALL_CFLAGS) $(LDFLAGS)) -fPIC -fvisibility=hidden -fno-builtin \
		-shared -Wl,-z,defs,-z,now,-soname,$(@F) -o $@ $(filter %.c,$^) -lnuma -ldl

install: all
ifdef PRELOAD
	install -D -m 755 $(PRELOAD) '$(DESTDIR)$(BINDIR)/../libexec/phipmu/$(notdir $(PRELOAD))'
endif
	for group in $(patsubst ../%,%,$(wildcard ../groups/*/*.group)); do \
		install -D -m 644 ../$$group '$(DESTDIR)$(DATADIR)/phipmu/'$$group || exit; \
	done
	install -D -m 755 $(OUT)/phipmu '$(DESTDIR)$(BINDIR)/phipmu'
	install -D -m 644 phipmu.1 '$(DESTDIR)$(MANDIR)/man1/phipmu.1'
	install -D -m 644 phipmu.bash '$(DESTDIR)$(DATADIR)/bash-completion/completions/phipmu'
