# SPDX-License-Identifier: GPL-2.0
$(SUITE)/stress/failed-allocations: $(OBJECTS)/capture/lib/capture.o
