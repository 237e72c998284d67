# SPDX-License-Identifier: GPL-2.0

phi-features += -DHAVE_COMPAT_OLD \
	$(call phi-probe,HAVE_PMU_MODULE,struct module,include/linux/perf_event.h) \
	$(call phi-probe,HAVE_CPUHP,cpuhp_setup_state_nocalls,include/linux/cpuhotplug.h) \
	$(call phi-probe,HAVE_LOCKDOWN,security_locked_down,include/linux/security.h) \
	$(call phi-probe,HAVE_KERNEL_IS_LOCKED_DOWN,kernel_is_locked_down,include/linux/kernel.h) \
	$(call phi-probe,HAVE_SECURELEVEL,get_securelevel,include/linux/security.h) \
	$(call phi-probe,HAVE_RCU_ALL_QS,rcu_all_qs,include/linux/rcutree.h) \
	$(call phi-probe,HAVE_SYSFS_EMIT,sysfs_emit,include/linux/sysfs.h)

ifneq ($(wildcard $(srctree)/tools/perf/util/pmu.c),)
phi-features += $(if $(call phi-has,scale,tools/perf/util/pmu.c),,-DPERF_TOOL_LACKS_SCALE)
endif
