# SPDX-License-Identifier: GPL-2.0
$(SUITE)/kernel/stress/failed-allocations: $(OBJECTS)/kernel/capture/lib/capture.o

# The path under which users have run it by hand.
all: $(SUITE)/stress/random-events
$(SUITE)/stress/random-events: $(SUITE)/kernel/stress/random-events
	$(copy)
