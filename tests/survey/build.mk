# SPDX-License-Identifier: GPL-2.0
SURVEY_OBJECTS := $(patsubst %.c,$(OBJECTS)/%.o,$(wildcard survey/program/*.c))
PROGRAMS += $(SUITE)/bin/survey

$(SURVEY_OBJECTS): survey/program/survey.h
$(SUITE)/bin/survey: $(SURVEY_OBJECTS) $(SHARED)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^
