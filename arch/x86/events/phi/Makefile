# SPDX-License-Identifier: GPL-2.0
#
# These sources serve kernels from 2.6.34 on. Distributions backport so much
# that a version number says nothing, so the tree is probed for each feature.

# $(call phi-probe,MACRO,REGEX,FILES) defines MACRO if one of the files matches.
phi-grep = $(shell grep -Eqs '$(1)' /dev/null $(addprefix $(srctree)/,$(2)) && echo y)
phi-probe = $(if $(call phi-grep,$(2),$(3)),$(eval ccflags-y += -D$(1)))

# The private header of the x86 perf code, which 2.6 kernels do not have.
phi-perf-h := $(patsubst $(srctree)/%,%,$(firstword $(wildcard		\
		$(srctree)/arch/x86/events/perf_event.h			\
		$(srctree)/arch/x86/kernel/cpu/perf_event.h)))
ccflags-y += $(addprefix -I$(srctree)/,$(dir $(phi-perf-h)))

ifneq ($(phi-perf-h),)
$(call phi-probe,PHI_HAVE_CPUID_API,cpuid_eax,arch/x86/include/asm/cpuid/api.h)
$(call phi-probe,PHI_HAVE_DS_PEBS,\<ds_pebs\>,$(phi-perf-h))
$(call phi-probe,PHI_HAVE_MSRQ,wrmsrq_safe,arch/x86/include/asm/msr.h)
$(call phi-probe,PHI_HAVE_SYSCORE,\<register_syscore\>,include/linux/syscore_ops.h)
endif

obj-y += identity.o param.o

# A series adds only the shims that its kernel needs, and the chips that it can run on.
-include $(srctree)/arch/x86/events/phi/compat-old.mk
-include $(srctree)/arch/x86/events/phi/knl.mk
-include $(srctree)/arch/x86/events/phi/knc.mk
