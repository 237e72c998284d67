// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <linux/netlink.h>

#include "common/machine.h"
#include "counter.h"
#include "hotplug.h"

#define KERNEL_UEVENTS 1

/* A container gets no news, and a made-up machine has none. The list of CPUs then has to do. */
void hotplug_listen(struct hotplug *hotplug)
{
	struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_groups = KERNEL_UEVENTS };

	hotplug->fd = *phi_sysroot ? -1 : socket(AF_NETLINK, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC,
						 NETLINK_KOBJECT_UEVENT);
	if (hotplug->fd >= 0 && bind(hotplug->fd, (struct sockaddr *)&address, sizeof(address))) {
		close(hotplug->fd);
		hotplug->fd = -1;
	}
}

/* Such as "online@/devices/system/cpu/cpu1". It tells of a CPU that came and went unseen. */
static bool read_news(struct hotplug *hotplug)
{
	bool has_news = false;
	char text[128];
	ssize_t length;
	unsigned int cpu;

	while ((length = recv(hotplug->fd, text, sizeof(text) - 1, 0)) > 0 ||
	       (length < 0 && errno == ENOBUFS)) {
		text[length > 0 ? length : 0] = '\0';
		if (sscanf(text, "%*[a-z]@/devices/system/cpu/cpu%u", &cpu) == 1 && cpu < PHI_MAX_CPUS)
			hotplug->was_online[cpu] = has_news = true;
		has_news |= length < 0;
	}
	return has_news;
}

bool hotplug_look(struct hotplug *hotplug)
{
	bool before[PHI_MAX_CPUS], has_news;
	int cpus[PHI_MAX_CPUS];

	hotplug->looked_at = counter_clock();
	memcpy(before, hotplug->online, sizeof(before));
	memcpy(hotplug->was_online, before, sizeof(before));
	has_news = hotplug->fd >= 0 && read_news(hotplug);
	memset(hotplug->online, 0, sizeof(before));
	for (int i = machine_online_cpus(cpus); i--;)
		hotplug->online[cpus[i]] = hotplug->was_online[cpus[i]] = true;
	return has_news || memcmp(before, hotplug->online, sizeof(before));
}
