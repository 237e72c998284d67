# SPDX-License-Identifier: GPL-2.0

PROGRAMS += $(SUITE)/kernel/uncore/leftovers $(SUITE)/kernel/stress/removed-leader
