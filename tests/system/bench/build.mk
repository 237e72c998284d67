# SPDX-License-Identifier: GPL-2.0
$(SUITE)/system/bench/sweep: $(OBJECTS)/kernel/capture/lib/capture.o
