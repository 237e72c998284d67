// SPDX-License-Identifier: GPL-2.0
/* Linked with --wrap=event_value, a test sees half of every count. The model can only multiply. */
#include <stdint.h>

uint64_t __real_event_value(int fd);

uint64_t __wrap_event_value(int fd)
{
	return __real_event_value(fd) / 2;
}
