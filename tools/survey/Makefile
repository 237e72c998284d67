# SPDX-License-Identifier: GPL-2.0
#
# Builds $(O)/survey/survey. It is static, so that it can be copied to a Xeon Phi.

O ?= ../../build
CFLAGS ?= -O2 -g
STATIC ?= -static

$(O)/survey/survey: $(wildcard *.[ch]) ../lib/base/base.h ../lib/kernel/perf.h Makefile
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -Wall -Wextra -iquote ../lib $(CPPFLAGS) $(CFLAGS) \
		$(STATIC) $(LDFLAGS) -o $@ $(filter %.c,$^) -lrt
