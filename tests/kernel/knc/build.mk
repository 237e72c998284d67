# SPDX-License-Identifier: GPL-2.0

# PAPI is the system's own library, so this program is built for the system's C library.
PAPI_CC ?= cc

$(SUITE)/kernel/knc/papi: kernel/knc/papi.c $(wildcard harness/lib/*.c kernel/knc/lib/*.c) \
		$(HEADERS)
	@mkdir -p $(@D)
	$(PAPI_CC) $(CPPFLAGS) $(CFLAGS) -o $@ $(filter %.c,$^) -lpapi
