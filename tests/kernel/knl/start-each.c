// SPDX-License-Identifier: GPL-2.0
/*
 * For listed.sh. Starts each raw event of standard input, "CONFIG CONFIG1",
 * after putting its line number in the model's trace. Prints those that fail.
 */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "lib/knl.h"

int main(void)
{
	uint64_t config, value, line = 0;

	pin_to_cpu(0);
	while (scanf("%" SCNx64 " %" SCNx64, &config, &value) == 2) {
		int fd;

		model_mark(++line);
		fd = start_for_self(offcore_event(config, value), -1);
		if (fd < 0)
			printf("refused %#" PRIx64 ": %s\n", value, strerror(-fd));
		close(fd);
	}
	return 0;
}
