# SPDX-License-Identifier: GPL-2.0

include tools/phipmu/build.mk tools/libphipmu/build.mk

PROGRAMS += $(SUITE)/tools/results/programs/ranks

$(SUITE)/tools/results/programs/ranks: tools/results/programs/ranks.c $(LIBPHIPMU_HOST)/libphipmu.so
	@mkdir -p $(@D)
	mpicc.mpich $(CPPFLAGS) -I$(LIBPHIPMU) $(CFLAGS) -o $@ $< $(LIBPHIPMU_HOST)/libphipmu.a -lpfm
