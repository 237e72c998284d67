// SPDX-License-Identifier: GPL-2.0
/* A libFuzzer target: any bytes are refused as a capture, or can be reported. */
#include <stdlib.h>

#include "common/cli.h"
#include "report/capture/print.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	FILE *file = size ? fmemopen((void *)data, size, "r") : NULL;
	struct capture capture;

	if (!file)
		return 0;
	if (!capture_load(&capture, "input", file)) {
		struct summary *summaries = allocate(capture.nr_streams, sizeof(*summaries));

		for_each_stream(stream, &capture)
			summarise(&capture, stream, &summaries[stream - capture.streams]);
		capture_print_text(&capture, summaries);
		capture_print_csv(&capture, summaries);
		capture_print_json(&capture, summaries);
		free(summaries);
	}
	capture_close(&capture);
	return 0;
}
