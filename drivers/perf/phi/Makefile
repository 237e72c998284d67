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
phi_uncore-y += counters.o schedule.o lost.o pmu.o hotplug.o
phi_uncore-$(CONFIG_PHI_PMU_CAPTURE) += capture.o capture_poll.o

# Distributions backport so much that a version number says nothing, so the
# tree is probed. $(call phi-has,WORD,FILE) is y if FILE is there and has WORD.
phi-has = $(shell grep -qsw -e '$(1)' $(srctree)/$(2) && echo y)
phi-probe = $(if $(call phi-has,$(2),$(3)),-D$(1))

phi-features := \
	$(call phi-probe,HAVE_PHI_PMU_PARAM,phi_pmu_enabled,arch/x86/include/asm/phi_pmu.h) \
	$(call phi-probe,HAVE_PMU_MODULE,struct module,include/linux/perf_event.h) \
	$(call phi-probe,HAVE_CPUHP,cpuhp_setup_state_nocalls,include/linux/cpuhotplug.h) \
	$(call phi-probe,HAVE_LOCKDOWN,security_locked_down,include/linux/security.h) \
	$(call phi-probe,HAVE_SECURELEVEL,get_securelevel,include/linux/security.h) \
	$(call phi-probe,HAVE_RCU_ALL_QS,rcu_all_qs,include/linux/rcutree.h) \
	$(call phi-probe,HAVE_SYSFS_EMIT,sysfs_emit,include/linux/sysfs.h)

ifneq ($(wildcard $(srctree)/tools/perf/util/pmu.c),)
phi-features += $(if $(call phi-has,scale,tools/perf/util/pmu.c),,-DPERF_TOOL_LACKS_SCALE)
endif

ccflags-y += $(phi-features)
