// SPDX-License-Identifier: GPL-2.0
/* Every write of the survey passes here, so that each is undone. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "survey.h"

static struct loan {
	struct space space;
	uint32_t address;
	uint64_t value;
} loans[512];

static size_t nr_loans;
static int first_error;

struct space open_space(const char *path, size_t width)
{
	int fd = open(path, O_RDWR);

	return (struct space){ fd < 0 ? -errno : fd, width };
}

void fail_with(int error)
{
	first_error = first_error ?: error;
}

static int transfer(struct space space, uint32_t address, uint64_t *value, bool write)
{
	ssize_t length;

	if (space.fd < 0)
		return space.fd;
	length = write ? pwrite(space.fd, value, space.width, address) :
			 pread(space.fd, value, space.width, address);
	if (length < 0)
		return -errno;
	/* sysfs moves no byte beyond the config space that it grants. */
	return length ? 0 : -ENXIO;
}

uint64_t peek(struct space space, uint32_t address)
{
	uint64_t value = 0;

	if (!first_error)
		fail_with(transfer(space, address, &value, false));
	return value;
}

static bool can_borrow(void)
{
	if (nr_loans == ARRAY_SIZE(loans))
		fail_with(-E2BIG);
	return !first_error;
}

void keep(struct space space, uint32_t address)
{
	struct loan loan = { space, address, peek(space, address) };

	if (can_borrow())
		loans[nr_loans++] = loan;
}

void borrow_until(struct space space, uint32_t address, uint64_t value, uint64_t undo)
{
	if (can_borrow())
		fail_with(transfer(space, address, &value, true));
	if (!first_error)
		loans[nr_loans++] = (struct loan){ space, address, undo };
}

void borrow(struct space space, uint32_t address, uint64_t value)
{
	borrow_until(space, address, value, peek(space, address));
}

static bool can_access_msr(uint32_t msr, uint64_t value, bool write)
{
	int error = first_error ?: transfer(msrs, msr, &value, write);

	if (error != -EIO)
		fail_with(error);
	return !error;
}

bool can_read_msr(uint32_t msr)
{
	return can_access_msr(msr, 0, false);
}

bool can_write_msr(uint32_t msr, uint64_t value)
{
	keep(msrs, msr);
	return can_access_msr(msr, value, true);
}

void need_idle(struct space space, uint32_t select)
{
	uint64_t value = peek(space, select);

	if (value == UINT32_MAX)
		fail_with(-ENODEV);
	if (value & SELECT_ENABLE)
		fail_with(-EBUSY);
}

void put_back(void)
{
	while (nr_loans) {
		struct loan *loan = &loans[--nr_loans];

		if (transfer(loan->space, loan->address, &loan->value, true))
			warnx("cannot restore register %#x to %#llx", loan->address,
			      (unsigned long long)loan->value);
	}
}

int give_back(void)
{
	int error = first_error;

	put_back();
	first_error = 0;
	return error;
}

void tell(uint64_t count, const char *label_format, ...)
{
	int error = give_back();
	va_list arguments;

	va_start(arguments, label_format);
	vprintf(label_format, arguments);
	va_end(arguments);
	if (error)
		printf(": %s\n", strerror(-error));
	else
		printf(": %llu\n", (unsigned long long)count);
}

void print_msr(uint32_t msr, const char *name)
{
	unsigned long long value = peek(msrs, msr);
	int error = give_back();

	if (error)
		printf("msr %#x (%s): %s\n", msr, name, strerror(-error));
	else
		printf("msr %#x (%s): 0x%llx\n", msr, name, value);
}

void print_whether_stored(const char *name, uint32_t msr, int bit)
{
	bool stored;
	int error;

	borrow(msrs, msr, BIT(bit));
	stored = peek(msrs, msr) & BIT(bit);
	error = give_back();
	printf("%s bit %d: %s\n", name, bit,
	       error == -EIO ? "faults" : error ? strerror(-error) : stored ? "stored" : "dropped");
}
