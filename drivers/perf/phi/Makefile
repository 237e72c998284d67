# SPDX-License-Identifier: GPL-2.0

ifdef KBUILD_EXTMOD
obj-m += phi_uncore.o
# The packages bring the capture interface along, since the kernel's headers lack it.
ifneq ($(wildcard $(src)/uapi/asm/phi_capture.h),)
CONFIG_PHI_PMU_CAPTURE := y
ccflags-y += -DCONFIG_PHI_PMU_CAPTURE -I$(src)
endif
else
obj-$(CONFIG_PHI_PMU_UNCORE) += phi_uncore.o
endif

phi_uncore-y := main.o boxes.o aliases.o msr.o pci.o filter.o
phi_uncore-y += counters.o schedule.o lost.o pmu.o directories.o hotplug.o suspend.o identity.o
phi_uncore-$(CONFIG_PHI_PMU_CAPTURE) += capture.o capture_poll.o

# Distributions backport so much that a version number says nothing, so the
# tree is probed. $(call phi-has,WORD,FILE) is y if FILE is there and has WORD.
phi-has = $(shell grep -qsw -e '$(1)' $(srctree)/$(2) && echo y)
phi-probe = $(if $(call phi-has,$(2),$(3)),-D$(1))

phi-features := \
	$(call phi-probe,HAVE_PHI_PMU_PARAM,phi_pmu_enabled,arch/x86/include/asm/phi_pmu.h) \
	$(call phi-probe,HAVE_MSRQ,wrmsrq_safe,arch/x86/include/asm/msr.h) \
	$(call phi-probe,HAVE_NATIVE_MSR_ERRNO,int native_read_msr_safe,arch/x86/include/asm/msr.h) \
	$(call phi-probe,HAVE_HRTIMER_SETUP,hrtimer_setup,include/linux/hrtimer.h) \
	$(call phi-probe,HAVE_SYSCORE,register_syscore,include/linux/syscore_ops.h)

# A series adds this only to a kernel that needs it.
-include $(dir $(lastword $(MAKEFILE_LIST)))compat-old.mk

ccflags-y += $(phi-features)
