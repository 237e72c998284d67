# SPDX-License-Identifier: GPL-2.0
#
# Programs that know nothing of phipmu, linked dynamically. "rebuilt" is another build of one.

include tools/phipmu/build.mk

PLACED := $(SUITE)/tools/place/programs
PLACED_FLAGS := -O1 -g -Wall -Wextra -Werror -pthread
PLACED_OBJECT := $(OBJECTS)/place-pages.o
PROGRAMS += $(addprefix $(PLACED)/,arrays rebuilt ways churn vectors fields)

$(PLACED_OBJECT): tools/place/programs/pages.c $(addprefix harness/lib/,workload.c topology.c machine.c)
	@mkdir -p $(@D) $(PLACED)
	$(HOSTCC) $(CPPFLAGS) $(PLACED_FLAGS) -r -o $@ $^

$(PLACED)/%: tools/place/programs/%.c $(PLACED_OBJECT)
	$(HOSTCC) $(CPPFLAGS) $(PLACED_FLAGS) -o $@ $^

$(PLACED)/rebuilt: tools/place/programs/arrays.c $(PLACED_OBJECT)
	$(HOSTCC) $(CPPFLAGS) $(PLACED_FLAGS) -O2 -o $@ $^

$(PLACED)/vectors: tools/place/programs/vectors.cpp $(PLACED_OBJECT)
	c++ $(PLACED_FLAGS) -o $@ $^

$(PLACED)/fields: tools/place/programs/fields.f90 $(PLACED_OBJECT)
	gfortran $(PLACED_FLAGS) -o $@ $^

PROGRAMS += $(SUITE)/tools/place/lines

$(SUITE)/tools/place/lines: $(wildcard tools/place/programs/*)
	@mkdir -p $(@D)
	grep -En '(first|second|third) \*/|the (vector|field)$$' $^ >$@
