# SPDX-License-Identifier: GPL-2.0
# The reports are tested on the host, with the tool as tests/tools/phipmu builds it.
include tools/phipmu/build.mk

$(SUITE)/tools/capture/bursts: $(OBJECTS)/kernel/capture/lib/capture.o
