// SPDX-License-Identifier: GPL-2.0
/* Runs a shell command without privileges. su needs sockets, which a small kernel may lack. */
#include <err.h>
#include <unistd.h>

#include "machine.h"

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: as-user COMMAND");
	if (drop_privileges())
		err(1, "cannot drop privileges");
	execl("/bin/sh", "sh", "-c", argv[1], (char *)NULL);
	err(1, "/bin/sh");
}
