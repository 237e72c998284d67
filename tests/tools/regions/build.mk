# SPDX-License-Identifier: GPL-2.0
#
# Programs as users build them, against the shared libraries. The guest has those installed.

include tools/phipmu/build.mk tools/libphipmu/build.mk

REGIONS := $(SUITE)/tools/regions/programs
REGIONS_LINK := -O2 -g -Wall -Wextra -Werror -I$(LIBPHIPMU) -L$(LIBPHIPMU_HOST)
PROGRAMS += $(addprefix $(REGIONS)/,phases slow scopes loop markers markers-fortran)

$(REGIONS)/%: tools/regions/programs/%.c $(LIBPHIPMU_HOST)/libphipmu.so $(HEADERS)
	@mkdir -p $(@D)
	$(HOSTCC) $(CPPFLAGS) $(REGIONS_LINK) -fopenmp -DLIKWID_PERFMON -o $@ $< \
		$(addprefix harness/lib/,workload.c topology.c machine.c) \
		$(if $(filter markers,$*),-lphipmu-likwid,-lphipmu)

$(REGIONS)/slow: $(LIBPHIPMU)/examples/slow.c $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	$(HOSTCC) $(REGIONS_LINK) -o $@ $< -lphipmu

$(REGIONS)/scopes: tools/regions/programs/scopes.cpp $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	c++ -std=c++98 $(REGIONS_LINK) -o $@ $< -lphipmu

$(REGIONS)/loop: tools/regions/programs/loop.f90 $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	gfortran -std=f2008 $(REGIONS_LINK) -J$(OBJECTS) -o $@ $(LIBPHIPMU)/phipmu.f90 $< -lphipmu

$(REGIONS)/markers-fortran: tools/regions/programs/markers-fortran.f90 $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	gfortran $(REGIONS_LINK) -I/usr/include -o $@ $< -lphipmu-likwid
