// SPDX-License-Identifier: GPL-2.0
/* What a capture's sweep of all CHAs costs, with its share of everything around it. */
#include "../../kernel/capture/lib/capture.h"
#include "lib/meter.h"
#include "machine.h"

#define RUNS 5

static struct capture capture;

static void run(void)
{
	must(capture_poll(&capture), "capture");
}

int main(void)
{
	struct cost least = { 0 };

	must(pin_to_cpu(0), "sched_setaffinity");
	must(capture_open(&capture, PHI_CAPTURE_MIN_PERIOD_NS, 2 * MSEC), CAPTURE_DEVICE);
	must(capture_add_chas(&capture, "event=0x11,umask=0x1"), "uncore_cha");
	must(capture_set_up(&capture), "capture");
	/* The period is so short that no time goes into waiting. The least has no timer in it. */
	for (int i = 0; i < RUNS; i++) {
		struct cost cost = measure(run, 1);

		capture_fetch(&capture);
		cost.instructions /= capture.nr_records;
		cost.accesses /= capture.nr_records;
		if (!i || cost.instructions < least.instructions)
			least = cost;
	}
	report("sweep", least, 1);
	return 0;
}
