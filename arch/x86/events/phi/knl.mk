# SPDX-License-Identifier: GPL-2.0

obj-$(CONFIG_PHI_PMU_KNL) += knl_core.o knl_events.o knl_offcore.o knl_suspend.o knl_tile.o
