# SPDX-License-Identifier: GPL-2.0
#
# The C tests use the library as it is built for a card: static, with libc alone.
# Those in programs/ need the host's OpenMP or PAPI, and use the shared library.
# Other subjects include this file too.

ifndef LIBPHIPMU
LIBPHIPMU := ../tools/libphipmu
LIBPHIPMU_SOURCES := $(shell find $(LIBPHIPMU) ../tools/lib ../tools/groups \
	-name build -prune -o -type f -print)
LIBPHIPMU_STATIC := $(OBJECTS)/musl/libphipmu/libphipmu.a
LIBPHIPMU_TESTS := $(patsubst %.c,$(SUITE)/%,$(wildcard tools/libphipmu/*.c))
LIBPHIPMU_HOST := $(OBJECTS)/host/libphipmu
HOSTCC ?= cc

$(LIBPHIPMU_STATIC): $(LIBPHIPMU_SOURCES)
	$(MAKE) -C $(LIBPHIPMU) O=$(OBJECTS)/musl CC='$(CC)' CFLAGS='-O2 -g $(WERROR)' LIBPFM=no static

$(LIBPHIPMU_HOST)/libphipmu.so: $(LIBPHIPMU_SOURCES)
	$(MAKE) -C $(LIBPHIPMU) O=$(OBJECTS)/host CC='$(HOSTCC)' CFLAGS='-O2 -g -Werror'
	cd $(@D) && cp libphipmu-likwid.so.*.* libphipmu-likwid.so && cp libphipmu.so.*.* libphipmu.so

$(OBJECTS)/tools/libphipmu/%.o: CPPFLAGS += -I$(LIBPHIPMU) -iquote ../tools/lib
$(patsubst %.c,$(OBJECTS)/%.o,$(wildcard tools/libphipmu/*.c tools/libphipmu/lib/*.c)): \
	$(filter %.h,$(LIBPHIPMU_SOURCES))

ifndef SANITIZE
$(LIBPHIPMU_TESTS): LDLIBS += $(LIBPHIPMU_STATIC)
$(LIBPHIPMU_TESTS): $(LIBPHIPMU_STATIC)
else
# The sanitizers need glibc. Binding its symbols lazily would count as the library's work.
LIBPHIPMU_SANITIZED := $(OBJECTS)/sanitized/libphipmu/libphipmu.a

$(LIBPHIPMU_SANITIZED): $(LIBPHIPMU_SOURCES)
	$(MAKE) -C $(LIBPHIPMU) O=$(OBJECTS)/sanitized CC='$(HOSTCC)' CFLAGS='-O2 -g $(SANITIZE)' \
		LIBPFM=no static

$(LIBPHIPMU_TESTS): $(SUITE)/%: %.c tools/libphipmu/lib/measure.c $(wildcard harness/lib/*.c) \
		$(LIBPHIPMU_SANITIZED) $(HEADERS)
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) -I$(LIBPHIPMU) -iquote ../tools/lib -g $(SANITIZE) -Wl,-z,now \
		-pthread -o $@ $(filter %.c %.a,$^)
endif

LIBPHIPMU_PROGRAMS := $(addprefix $(SUITE)/tools/libphipmu/programs/,read-cost openmp)
PROGRAMS += $(LIBPHIPMU_PROGRAMS)

$(SUITE)/tools/libphipmu/programs/read-cost: HOST_LIBS := -lpapi
$(SUITE)/tools/libphipmu/programs/openmp: HOST_LIBS := -fopenmp
$(LIBPHIPMU_PROGRAMS): $(SUITE)/%: %.c $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) -I$(LIBPHIPMU) $(CFLAGS) -o $@ $< -L$(LIBPHIPMU_HOST) -lphipmu $(HOST_LIBS)

# These run on the host, with the fake perf library. The library's own files count their work.
LIBPHIPMU_TRACED := $(OBJECTS)/libphipmu-traced.o
LIBPHIPMU_FAKED := $(addprefix $(SUITE)/tools/libphipmu/programs/,region-script region-scale)
PROGRAMS += $(LIBPHIPMU_FAKED)

$(LIBPHIPMU_TRACED): $(LIBPHIPMU_SOURCES)
	@mkdir -p $(@D)
	$(HOSTCC) -D_GNU_SOURCE -iquote ../tools/lib -O1 -fsanitize-coverage=trace-pc -r -o $@ \
		$(wildcard $(LIBPHIPMU)/*.c $(LIBPHIPMU)/regions/*.c)

$(SUITE)/tools/libphipmu/programs/region-scale: $(LIBPHIPMU_TRACED)
$(LIBPHIPMU_FAKED): $(SUITE)/%: %.c tools/phipmu/programs/fake-perf.c $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) -I$(LIBPHIPMU) $(CFLAGS) -pthread -o $@ $(filter %.c %.o,$^) \
		$(LIBPHIPMU_HOST)/libphipmu.a -lpfm
endif
