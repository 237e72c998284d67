// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "perf.h"
#include "sensors.h"

#define POWER_PMU	PHI_PMU_DIRECTORY "/power"
#define CARD_POWER	"/sys/class/micras/power"
#define CORE_SENSORS	"/sys/devices/platform/coretemp.0"

#define MICROWATTS	1000000
#define MILLIDEGREES	1000

#define ENERGY(event)	"joules", 0x1p-32, .energy_event = event
#define CARD(line)	"watts", 1, .card_line = line

static const struct phi_sensor_kind kinds[] = {
	{ "package-energy", "PWR_PKG_ENERGY", "energy of the package, MCDRAM included",
	  ENERGY("energy-pkg") },
	{ "dram-energy", "PWR_DRAM_ENERGY", "energy of the DDR modules", ENERGY("energy-ram") },
	{ "core-energy", "PWR_PP0_ENERGY", "energy of the cores, which Xeon Phi does not measure",
	  ENERGY("energy-cores") },
	{ "graphics-energy", "PWR_PP1_ENERGY", "energy of the graphics, which Xeon Phi does not have",
	  ENERGY("energy-gpu") },
	{ "temperature", "TEMP_CORE", "temperature of the hottest core", "celsius", .scale = 1 },
	{ "card-power", NULL, "power of the whole card", CARD(1) },
	{ "card-core-power", NULL, "power of the card's core rail", CARD(8) },
	{ "card-uncore-power", NULL, "power of the card's uncore rail", CARD(9) },
	{ "card-memory-power", NULL, "power of the card's memory rail", CARD(10) },
};

const struct phi_sensor_kind *phi_sensor_named(const char *name)
{
	for (const struct phi_sensor_kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		if (!strcasecmp(name, kind->name) ||
		    (kind->likwid_name && !strcasecmp(name, kind->likwid_name)))
			return kind;
	}
	return NULL;
}

static int missing(const struct phi_sensor_kind *kind, const char *source)
{
	return phi_fail(ENODEV, PHI_E_NO_SENSOR, .subject = kind->name, .hint = source);
}

static int open_energy(const struct phi_sensor_kind *kind)
{
	char type[16], event[64], cpus[16];
	struct phi_attr attr = { .type = 0 };
	int fd;

	if (phi_read_file(type, sizeof(type), POWER_PMU "/type") ||
	    phi_read_file(event, sizeof(event), POWER_PMU "/events/%s", kind->energy_event) ||
	    sscanf(event, "event=%" SCNx64, &attr.config) != 1)
		return missing(kind, "such event in the PMU 'power'");
	phi_read_file(cpus, sizeof(cpus), POWER_PMU "/cpumask");
	attr.type = atoi(type);
	fd = phi_perf_open(&attr, -1, atoi(cpus), -1);
	return fd < 0 ? phi_perf_refused(fd, kind->name) : fd;
}

/* A sensor that is not available reads 0, and a query that fails gives no lines. */
static uint64_t card_watts(int line)
{
	char text[512], *rest = text;

	phi_read_file(text, sizeof(text), CARD_POWER);
	while (--line && rest)
		strsep(&rest, "\n");
	return rest ? strtoull(rest, NULL, 10) / MICROWATTS : 0;
}

/* Linux 3.10 has the files in the device itself. */
static uint64_t hottest_core(void)
{
	static const char *const folders[] = { "", "/hwmon/hwmon*" };
	uint64_t hottest = 0, value;
	char text[16];
	glob_t files;

	for (size_t i = 0; i < ARRAY_SIZE(folders); i++) {
		for (size_t n = phi_glob(&files, CORE_SENSORS "%s/temp*_input", folders[i]); n--;) {
			phi_read_file(text, sizeof(text), "%s", files.gl_pathv[n] + strlen(phi_sysroot));
			if (phi_parse_number(text, &value) && value > hottest)
				hottest = value;
		}
		globfree(&files);
	}
	return hottest / MILLIDEGREES;
}

int phi_sensor_open(struct phi_sensor *sensor, const struct phi_sensor_kind *kind)
{
	*sensor = (struct phi_sensor) { kind, -1 };
	if (kind->card_line)
		return phi_file_exists(CARD_POWER) ? 0 : missing(kind, CARD_POWER);
	if (!kind->energy_event)
		return hottest_core() ? 0 : missing(kind, "readings of the driver coretemp");
	sensor->fd = open_energy(kind);
	return sensor->fd < 0 ? sensor->fd : 0;
}

void phi_sensor_close(struct phi_sensor *sensor)
{
	if (sensor->fd >= 0)
		close(sensor->fd);
	sensor->fd = -1;
}

bool phi_sensor_read(const struct phi_sensor *sensor, uint64_t *reading)
{
	struct phi_count count;

	if (!sensor->kind->energy_event) {
		*reading = sensor->kind->card_line ? card_watts(sensor->kind->card_line) :
						     hottest_core();
		return *reading;
	}
	if (phi_perf_read(sensor->fd, &count))
		return false;
	*reading = count.value;
	return true;
}
