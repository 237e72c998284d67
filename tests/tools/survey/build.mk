# SPDX-License-Identifier: GPL-2.0
SURVEY := ../tools/survey
PROGRAMS += $(SUITE)/bin/survey

$(SUITE)/bin/survey: $(wildcard $(SURVEY)/*.[ch]) $(SURVEY)/Makefile
	$(MAKE) -C $(SURVEY) O=$(OBJECTS)/musl CC='$(CC)' CFLAGS='-O2 -g $(WERROR)' STATIC=$(STATIC)
	install -D $(OBJECTS)/musl/survey/survey $@
