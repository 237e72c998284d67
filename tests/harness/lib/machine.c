// SPDX-License-Identifier: GPL-2.0
#include <cpuid.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/klog.h>
#include <time.h>
#include <unistd.h>

#include "machine.h"

/* CPUID leaf 1, EAX, without the stepping. */
#define SIGNATURE_KNC	0x00b10
#define SIGNATURE_KNL	0x50670
#define SIGNATURE_KNM	0x80650

#define METER_LEAF	0x4f504849
#define MARK_MSR	0x50484901
#define SYSLOG_READ_ALL	3
#define UID_NOBODY	65534

static unsigned int cpu_signature(void)
{
	unsigned int eax, ebx, ecx, edx;

	__cpuid(1, eax, ebx, ecx, edx);
	return eax & ~0xfU;
}

bool cpu_is_knl(void)
{
	return cpu_signature() == SIGNATURE_KNL || cpu_signature() == SIGNATURE_KNM;
}

bool cpu_is_knc(void)
{
	return cpu_signature() == SIGNATURE_KNC;
}

bool on_model(void)
{
	return getenv("PHIVM_CPU");
}

bool variable_has_word(const char *variable, const char *word)
{
	char words[1024], padded[256];

	snprintf(words, sizeof(words), " %s ", getenv(variable) ?: "");
	snprintf(padded, sizeof(padded), " %s ", word);
	return strstr(words, padded);
}

bool model_has_fault(const char *name)
{
	return variable_has_word("PHIVM_FAULTS", name);
}

bool model_has_setting(const char *name_and_value)
{
	return variable_has_word("PHIVM_SET", name_and_value);
}

bool model_in_cache_mode(void)
{
	return variable_has_word("PHIVM_MEMORY", "cache");
}

uint64_t model_meter(enum meter total)
{
	unsigned int low, ebx, ecx, high;

	__cpuid_count(METER_LEAF, total, low, ebx, ecx, high);
	return (uint64_t)high << 32 | low;
}

void model_mark(uint64_t value)
{
	if (msr_write(0, MARK_MSR, value))
		errx(EXIT_FAILURE, "cannot mark the trace");
}

int kernel_logged(const char *text)
{
	static char log[1 << 20];
	int length = klogctl(SYSLOG_READ_ALL, log, sizeof(log) - 1), found = 0;

	if (length < 0)
		err(EXIT_FAILURE, "cannot read the kernel's log");
	log[length] = '\0';
	for (const char *at = log; (at = strstr(at, text)); at++)
		found++;
	return found;
}

uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

int cpu_count(void)
{
	char range[32];

	if (file_read(range, sizeof(range), "/sys/devices/system/cpu/present") <= 0)
		errx(EXIT_FAILURE, "sysfs does not list the CPUs");
	return strchr(range, '-') ? atoi(strrchr(range, '-') + 1) + 1 : 1;
}

int pin_to_cpu(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	return sched_setaffinity(0, sizeof(set), &set) ? -errno : 0;
}

int cpu_set_online(int cpu, bool online)
{
	return file_write(online ? "1" : "0", "/sys/devices/system/cpu/cpu%d/online", cpu);
}

int drop_privileges(void)
{
	return setgid(UID_NOBODY) || setuid(UID_NOBODY) ? -errno : 0;
}

/* One read or write, since sysfs and the MSR device take nothing in pieces. */
static int transfer(const char *path, int mode, void *data, size_t size, off_t offset)
{
	int fd = open(path, mode);
	int length;

	if (fd < 0)
		return -errno;
	if (offset && lseek(fd, offset, SEEK_SET) < 0)
		length = -1;
	else
		length = mode == O_RDONLY ? read(fd, data, size) : write(fd, data, size);
	if (length < 0)
		length = -errno;
	close(fd);
	return length;
}

static int msr_transfer(int cpu, uint32_t msr, int mode, uint64_t *value)
{
	char path[32];
	int length;

	snprintf(path, sizeof(path), "/dev/cpu/%d/msr", cpu);
	length = transfer(path, mode, value, sizeof(*value), msr);
	return length < 0 ? length : 0;
}

int msr_read(int cpu, uint32_t msr, uint64_t *value)
{
	return msr_transfer(cpu, msr, O_RDONLY, value);
}

uint64_t msr_value(int cpu, uint32_t msr)
{
	uint64_t value;
	int error = msr_read(cpu, msr, &value);

	if (error)
		errx(EXIT_FAILURE, "cannot read MSR %#x: %s", msr, strerror(-error));
	return value;
}

int msr_write(int cpu, uint32_t msr, uint64_t value)
{
	return msr_transfer(cpu, msr, O_WRONLY, &value);
}

static __printf(4, 0) int file_transfer(int mode, char *text, size_t size, const char *path_format,
					va_list arguments)
{
	char path[PATH_MAX];

	vsnprintf(path, sizeof(path), path_format, arguments);
	return transfer(path, mode, text, size, 0);
}

int file_read(char *text, size_t size, const char *path_format, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, path_format);
	length = file_transfer(O_RDONLY, text, size - 1, path_format, arguments);
	va_end(arguments);
	if (length < 0)
		return length;
	if (length && text[length - 1] == '\n')
		length--;
	text[length] = '\0';
	return length;
}

int file_write(const char *text, const char *path_format, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, path_format);
	length = file_transfer(O_WRONLY, (char *)text, strlen(text), path_format, arguments);
	va_end(arguments);
	return length < 0 ? length : 0;
}
