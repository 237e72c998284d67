# SPDX-License-Identifier: GPL-2.0

ccflags-y += -DPHI_HAVE_COMPAT_OLD

$(call phi-probe,PHI_HAVE_ATTR_UPDATE,\*attr_update;,$(phi-perf-h))
$(call phi-probe,PHI_HAVE_BRANCH_COND,PERF_SAMPLE_BRANCH_COND,include/uapi/linux/perf_event.h)
$(call phi-probe,PHI_HAVE_BRANCH_SHIFTS,BRANCH_MAX_SHIFT,include/uapi/linux/perf_event.h)
$(call phi-probe,PHI_HAVE_CONSTRAINT_INDEX,x86_get_event_constraints.*int idx,$(phi-perf-h))
$(call phi-probe,PHI_HAVE_CALL_ASYNC,smp_call_function_single_async,include/linux/smp.h)
$(call phi-probe,PHI_HAVE_IRQ_WORK_QUEUE_ON,irq_work_queue_on,include/linux/irq_work.h)
$(call phi-probe,PHI_HAVE_LBR_FORMATS,LBR_FORMAT_EIP_FLAGS,$(phi-perf-h))
$(call phi-probe,PHI_HAVE_PMU_FLAGS,PMU_FL_NO_HT_SHARING,$(phi-perf-h))
$(call phi-probe,PHI_HAVE_PMU_RESCHED,perf_pmu_resched,include/linux/perf_event.h)
$(call phi-probe,PHI_HAVE_PERF_TOOL_SCALE,scale,tools/perf/util/pmu.c)

ifeq ($(call phi-grep,intel_pmu_lbr_init_knl,$(phi-perf-h)),)
obj-$(CONFIG_PHI_PMU_KNL) += knl_lbr.o
endif
