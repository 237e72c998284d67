// SPDX-License-Identifier: GPL-2.0
/* For the guest only: an old kernel that is idle never gathers enough for ssh to start. */
#include <err.h>
#include <fcntl.h>
#include <linux/random.h>
#include <sys/ioctl.h>

#define BYTES 512

int main(void)
{
	static int request[2 + BYTES / sizeof(int)] = { 8 * BYTES, BYTES };

	if (ioctl(open("/dev/random", O_WRONLY), RNDADDENTROPY, request))
		err(1, "/dev/random");
	return 0;
}
