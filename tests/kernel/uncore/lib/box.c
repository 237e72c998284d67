// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "abilities.h"
#include "box.h"
#include "event.h"

#define MSR_MODEL_SWITCH	0x50484900
#define MSR_CHA_FILTER		0xe05

#define PATIENCE_MS		20000
#define MANY_TICKS_NS		50000000

const struct box_type cha = {
	"cha", 38, 4, .msr_stride = 12,
	.control = 0xe00, .select = 0xe01, .counter = 0xe08, .select_bits = 0xff8dffff,
};

const struct box_type edc_eclk = {
	"edc_eclk", 8, 4, 0x7835, 24, 2, 1,
	.control = 0xa30, .select = 0xa20, .counter = 0xa00, .select_bits = 0xff84ffff,
	.fixed_control = 0xa44, .fixed_counter = 0xa3c, .fixed_enable = 1,
};

const struct box_type edc_uclk = {
	"edc_uclk", 8, 4, 0x7833, 15, 0, 1,
	.control = 0x430, .select = 0x420, .counter = 0x400, .select_bits = 0xff84ffff,
	.fixed_control = 0x454, .fixed_counter = 0x44c, .fixed_enable = 1,
};

const struct box_type imc = {
	"imc", 6, 4, 0x7843, 8, 2, 3,
	.control = 0xb30, .select = 0xb20, .counter = 0xb00, .select_bits = 0xff84ffff,
	.fixed_control = 0xb44, .fixed_counter = 0xb3c, .fixed_enable = 1,
};

const struct box_type imc_uclk = {
	"imc_uclk", 2, 4, 0x7841, 10, 0, 1,
	.control = 0x430, .select = 0x420, .counter = 0x400, .select_bits = 0xff84ffff,
	.fixed_control = 0x454, .fixed_counter = 0x44c, .fixed_enable = 1,
};

const struct box_type m2pcie = {
	"m2pcie", 1, 4, 0x7817, 12, 1, 1,
	.control = 0xf4, .select = 0xd8, .counter = 0xa0, .select_bits = 0xff84ffff,
};

const struct box_type irp = {
	"irp", 1, 2, 0x7814, 5, 6, 1,
	.control = 0xf0, .select = 0xd8, .counter = 0xa0, .select_bits = 0xff85ffff,
};

const struct box_type pcu = {
	"pcu", 1, 4,
	.control = 0x710, .select = 0x711, .counter = 0x717, .select_bits = 0xff8cc0ff,
};

const struct box_type ubox = {
	"ubox", 1, 2,
	.select = 0x705, .counter = 0x709, .select_bits = 0x1f8cffff,
	.fixed_control = 0x703, .fixed_counter = 0x704, .fixed_enable = SELECT_ENABLE,
};

const struct box_type *const box_types[] = {
	&cha, &edc_eclk, &edc_uclk, &imc, &imc_uclk, &m2pcie, &irp, &pcu, &ubox, NULL
};

struct box box_of(const struct box_type *type, int number)
{
	struct box box = { .type = type, .number = number };

	snprintf(box.pmu, sizeof(box.pmu), type->nr_boxes > 1 ? "uncore_%s_%d" : "uncore_%s",
		 type->name, number);
	return box;
}

struct box last_box_of(const struct box_type *type)
{
	return box_of(type, type->nr_boxes - 1);
}

int box_cpu(const struct box *box)
{
	char text[16];
	int length = file_read(text, sizeof(text), PMU_DIR "/%s/cpumask", box->pmu);

	return length < 0 ? length : atoi(text);
}

bool box_exists(const struct box *box)
{
	return box_cpu(box) >= 0;
}

static int open_terms(const struct box *box, int leader, const char *format, va_list arguments)
{
	struct perf_event_attr attr;
	char terms[256];
	int error;

	vsnprintf(terms, sizeof(terms), format, arguments);
	error = event_parse(&attr, box->pmu, terms);
	if (error)
		return error;
	attr.disabled = leader < 0;
	return event_open(&attr, -1, box_cpu(box), leader);
}

int box_open(const struct box *box, int leader, const char *terms_format, ...)
{
	va_list arguments;
	int fd;

	va_start(arguments, terms_format);
	fd = open_terms(box, leader, terms_format, arguments);
	va_end(arguments);
	return fd;
}

int box_start(const struct box *box, const char *terms_format, ...)
{
	va_list arguments;
	int fd, error;

	va_start(arguments, terms_format);
	fd = open_terms(box, -1, terms_format, arguments);
	va_end(arguments);

	error = fd < 0 ? fd : event_enable(fd);
	if (error)
		errx(EXIT_FAILURE, "%s/%s/: %s", box->pmu, terms_format, strerror(-error));
	return fd;
}

static int open_config(const struct box *box)
{
	const struct box_type *type = box->type;
	char pattern[64], id[16], path[128];
	int fd = -ENODEV;
	glob_t found;

	snprintf(pattern, sizeof(pattern), "/sys/bus/pci/devices/*:%02x.%d",
		 type->first_device + box->number / type->functions_per_device,
		 type->first_function + box->number % type->functions_per_device);
	if (glob(pattern, 0, NULL, &found))
		return -ENODEV;

	for (size_t i = 0; i < found.gl_pathc && fd < 0; i++) {
		if (file_read(id, sizeof(id), "%s/device", found.gl_pathv[i]) < 0 ||
		    strtol(id, NULL, 0) != type->pci_id)
			continue;
		snprintf(path, sizeof(path), "%s/config", found.gl_pathv[i]);
		fd = open(path, O_RDWR);
	}
	globfree(&found);
	return fd;
}

int box_config_size(const struct box *box)
{
	int fd = open_config(box);
	struct stat status;

	if (fd < 0)
		return fd;
	if (fstat(fd, &status))
		status.st_size = -errno;
	close(fd);
	return status.st_size;
}

/* A PCI counter is 8 bytes, and any other PCI register 4. */
static void transfer(const struct box *box, int reg, int size, uint64_t *value, bool write)
{
	bool done;

	if (box->type->pci_id) {
		int fd = open_config(box);

		done = (write ? pwrite(fd, value, size, reg) : pread(fd, value, size, reg)) == size;
		close(fd);
	} else {
		int msr = reg + box->number * box->type->msr_stride;
		int cpu = box_cpu(box);

		done = !(write ? msr_write(cpu, msr, *value) : msr_read(cpu, msr, value));
	}
	if (!done)
		errx(EXIT_FAILURE, "cannot reach register %#x of %s", reg, box->pmu);
}

uint64_t box_read(const struct box *box, int reg)
{
	uint64_t value = 0;

	transfer(box, reg, 4, &value, false);
	return value;
}

void box_write(const struct box *box, int reg, uint32_t value)
{
	transfer(box, reg, 4, &(uint64_t){ value }, true);
}

static int select_reg(const struct box_type *type, int counter)
{
	if (counter == FIXED_COUNTER)
		return type->fixed_control;
	return type->select + counter * (type->pci_id ? 4 : 1);
}

static int counter_reg(const struct box_type *type, int counter)
{
	if (counter == FIXED_COUNTER)
		return type->fixed_counter;
	return type->counter + counter * (type->pci_id ? 8 : 1);
}

uint64_t box_select(const struct box *box, int counter)
{
	return box_read(box, select_reg(box->type, counter));
}

void box_set_select(const struct box *box, int counter, uint32_t value)
{
	box_write(box, select_reg(box->type, counter), value);
}

uint64_t box_counter(const struct box *box, int counter)
{
	uint64_t value;

	transfer(box, counter_reg(box->type, counter), 8, &value, false);
	return value;
}

void box_set_counter(const struct box *box, int counter, uint64_t value)
{
	transfer(box, counter_reg(box->type, counter), 8, &value, true);
}

void box_advance_counter(const struct box *box, int counter, uint64_t amount)
{
	box_set_counter(box, counter, (box_counter(box, counter) + amount) % COUNTER_WRAP);
}

uint64_t cha_filters(const struct box *box)
{
	return box_read(box, MSR_CHA_FILTER + 1) << 32 | box_read(box, MSR_CHA_FILTER);
}

int box_busy_counter(const struct box *box)
{
	for (int counter = 0; counter < box->type->nr_counters; counter++) {
		if (box_select(box, counter) & SELECT_ENABLE)
			return counter;
	}
	return -1;
}

void box_keep_rotating(const struct box *box)
{
	pid_t test = getpid();

	if (kernel_has("rotation-timer") || fork())
		return;
	pin_to_cpu(box_cpu(box));
	while (getppid() == test)
		;
	_exit(0);
}

static struct event_count count_of(int fd)
{
	struct event_count count;

	if (event_read(fd, &count))
		errx(EXIT_FAILURE, "cannot read the event");
	/* On 3.10 the time of an event that has not yet run can be negative. */
	if ((int64_t)count.time_running < 0)
		count.time_running = 0;
	return count;
}

/* However slow the machine, a clock ticks in the time for which it has a counter. */
bool count_rises(int fd)
{
	struct event_count before = count_of(fd);

	for (int waited = 0; waited < PATIENCE_MS; waited += 5) {
		bool had_time = count_of(fd).time_running > before.time_running + MANY_TICKS_NS;

		if (event_value(fd) > before.value)
			return true;
		if (had_time)
			break;
		usleep(5000);
	}
	return false;
}

bool read_comes_to_fail(int fd)
{
	struct event_count count;

	/* No other driver notices, so there would be nothing to wait for. */
	if (!driver_said(""))
		return false;

	for (int waited = 0; waited < PATIENCE_MS; waited += 5) {
		if (event_read(fd, &count) == -ENODATA)
			return true;
		usleep(5000);
	}
	return false;
}

bool driver_said(const char *text)
{
	char line[256];

	snprintf(line, sizeof(line), "Performance Events: Xeon Phi uncore: %s", text);
	return kernel_logged(line);
}

void set_late_faults(bool on)
{
	if (msr_write(0, MSR_MODEL_SWITCH, on))
		errx(EXIT_FAILURE, "late faults need the virtual Xeon Phi");
}
