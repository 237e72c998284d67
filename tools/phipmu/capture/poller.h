/* SPDX-License-Identifier: GPL-2.0 */
/* A thread that has the driver poll one stream's counters on one CPU. */
#ifndef PHIPMU_CAPTURE_POLLER_H
#define PHIPMU_CAPTURE_POLLER_H

#include <pthread.h>

#include "common/formats/capture-file.h"

struct poller {
	struct capture *capture;
	struct stream *stream;
	int fd;
	pthread_t thread;
	bool running;
	bool failed;
};

/* Claims a counter for each of the stream's columns, and the buffer; or dies. */
void poller_prepare(struct poller *poller, const struct phi_capture_event *events);

/* It begins to poll at capture->start_tsc. */
void poller_start(struct poller *poller);

/* Whether it has ended, after which its stream is filled in. @interrupt asks it to. */
bool poller_ended(struct poller *poller, bool interrupt);

/* Appends its records, and gives up its counters. */
void poller_save(struct poller *poller, struct writer *writer);

#endif
