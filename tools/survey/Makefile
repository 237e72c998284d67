# SPDX-License-Identifier: GPL-2.0
#
# Builds $(O)/survey/survey. It is static, so that it can be copied to a Xeon Phi.

O ?= ../../build
CFLAGS ?= -O2 -g

$(O)/survey/survey: $(wildcard *.[ch]) Makefile
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -Wall -Wextra $(CPPFLAGS) $(CFLAGS) -static $(LDFLAGS) \
		-o $@ $(filter %.c,$^)
