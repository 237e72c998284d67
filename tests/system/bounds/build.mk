# SPDX-License-Identifier: GPL-2.0
#
# Other subjects' tests, as they are and with their counts halved.

BOUNDS := $(SUITE)/system/bounds
BOUNDED := knl/counting knl/cache knl/offcore knl/pebs uncore/totals knc/count

all: $(BOUNDED:%=$(SUITE)/kernel/%) $(BOUNDED:%=$(BOUNDS)/halved/%)

.SECONDEXPANSION:
$(BOUNDS)/halved/%: LDFLAGS += -Wl,--wrap=event_value
$(BOUNDS)/halved/%: $(OBJECTS)/kernel/%.o $(OBJECTS)/system/bounds/programs/halve.o $(SHARED) \
		$$(call library_objects,kernel/$$(*D))
	$(link)
