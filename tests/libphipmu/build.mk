# SPDX-License-Identifier: GPL-2.0
#
# The C tests use the library as it is built for a card: static, with libc alone.
# Those in programs/ need the host's OpenMP or PAPI, and use the shared library.

LIBPHIPMU := ../tools/libphipmu
LIBPHIPMU_SOURCES := $(wildcard $(LIBPHIPMU)/*.[ch] $(LIBPHIPMU)/*.m[ak]* $(LIBPHIPMU)/Makefile)
LIBPHIPMU_STATIC := $(OBJECTS)/musl/libphipmu/libphipmu.a
LIBPHIPMU_TESTS := $(patsubst %.c,$(SUITE)/%,$(wildcard libphipmu/*.c))
LIBPHIPMU_HOST := $(OBJECTS)/host/libphipmu
HOSTCC ?= cc

$(LIBPHIPMU_STATIC): $(LIBPHIPMU_SOURCES)
	$(MAKE) -C $(LIBPHIPMU) O=$(OBJECTS)/musl CC='$(CC)' CFLAGS='-O2 -g -Werror' LIBPFM=no static

$(LIBPHIPMU_HOST)/libphipmu.so: $(LIBPHIPMU_SOURCES)
	$(MAKE) -C $(LIBPHIPMU) O=$(OBJECTS)/host CC='$(HOSTCC)' CFLAGS='-O2 -g -Werror'
	cd $(@D) && cp libphipmu.so.*.* libphipmu.so

$(OBJECTS)/libphipmu/%.o: CPPFLAGS += -I$(LIBPHIPMU)
$(patsubst %.c,$(OBJECTS)/%.o,$(wildcard libphipmu/*.c libphipmu/lib/*.c)): $(LIBPHIPMU)/phipmu.h

ifndef SANITIZE
$(LIBPHIPMU_TESTS): LDLIBS += $(LIBPHIPMU_STATIC)
$(LIBPHIPMU_TESTS): $(LIBPHIPMU_STATIC)
else
# The sanitizers need glibc. Binding its symbols lazily would count as the library's work.
LIBPHIPMU_SANITIZED := $(OBJECTS)/sanitized/libphipmu/libphipmu.a

$(LIBPHIPMU_SANITIZED): $(LIBPHIPMU_SOURCES)
	$(MAKE) -C $(LIBPHIPMU) O=$(OBJECTS)/sanitized CC='$(HOSTCC)' CFLAGS='-O2 -g $(SANITIZE)' \
		LIBPFM=no static

$(LIBPHIPMU_TESTS): $(SUITE)/%: %.c libphipmu/lib/measure.c $(wildcard lib/*.c) \
		$(LIBPHIPMU_SANITIZED) $(HEADERS)
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) -I$(LIBPHIPMU) -g $(SANITIZE) -Wl,-z,now -pthread -o $@ \
		$(filter %.c %.a,$^)
endif

LIBPHIPMU_PROGRAMS := $(SUITE)/libphipmu/programs/read-cost $(SUITE)/libphipmu/programs/openmp
PROGRAMS += $(LIBPHIPMU_PROGRAMS)

$(SUITE)/libphipmu/programs/read-cost: HOST_LIBS := -lpapi
$(SUITE)/libphipmu/programs/openmp: HOST_LIBS := -fopenmp
$(LIBPHIPMU_PROGRAMS): $(SUITE)/%: %.c $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) -I$(LIBPHIPMU) $(CFLAGS) -o $@ $< -L$(LIBPHIPMU_HOST) -lphipmu $(HOST_LIBS)
