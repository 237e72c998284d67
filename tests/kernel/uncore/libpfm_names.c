// SPDX-License-Identifier: GPL-2.0
/* Every uncore event that libpfm4 knows, on every box, as PAPI would open it. */
#include <perfmon/pfmlib_perf_event.h>

#include <kselftest_harness.h>

#include "machine.h"

/* All but the IRP, PCU and UBOX, for which it has no events. */
#define LIBPFM_BOXES	63
#define TIMEOUT_S	600

static bool opens(const char *pmu, const char *event, const char *umask)
{
	struct perf_event_attr attr = { .size = sizeof(attr) };
	pfm_perf_encode_arg_t encoding = { .attr = &attr, .size = sizeof(encoding) };
	char name[200];
	int error, fd;

	snprintf(name, sizeof(name), "%s::%s%s%s", pmu, event, *umask ? ":" : "", umask);
	error = pfm_get_os_event_encoding(name, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &encoding);
	if (error) {
		fprintf(stderr, "# %s: %s\n", name, pfm_strerror(error));
		return false;
	}

	fd = perf_event_open(&attr, -1, 0, -1, 0);
	if (fd < 0)
		fprintf(stderr, "# %s: %m\n", name);
	return fd >= 0 && !close(fd);
}

static bool opens_with_each_umask(const char *pmu, int index)
{
	pfm_event_info_t event = { .size = sizeof(event) };
	int nr_umasks = 0, i;

	pfm_get_event_info(index, PFM_OS_NONE, &event);
	pfm_for_each_event_attr(i, &event) {
		pfm_event_attr_info_t attr = { .size = sizeof(attr) };

		pfm_get_event_attr_info(index, i, PFM_OS_NONE, &attr);
		if (attr.type != PFM_ATTR_UMASK)
			continue;
		nr_umasks++;
		if (!opens(pmu, event.name, attr.name))
			return false;
	}
	return nr_umasks || opens(pmu, event.name, "");
}

FIXTURE(libpfm) {
};

FIXTURE_SETUP(libpfm)
{
	if (!on_model())
		SKIP(return, "needs a machine with every box");
	ASSERT_EQ(PFM_SUCCESS, pfm_initialize());
}

FIXTURE_TEARDOWN(libpfm)
{
}

TEST_F_TIMEOUT(libpfm, every_event_resolves_and_opens, TIMEOUT_S)
{
	int nr_boxes = 0;
	pfm_pmu_t id;

	pfm_for_all_pmus(id) {
		pfm_pmu_info_t pmu = { .size = sizeof(pmu) };

		if (pfm_get_pmu_info(id, &pmu) || !pmu.is_present || !strstr(pmu.name, "_unc_"))
			continue;
		nr_boxes++;
		for (int event = pmu.first_event; event >= 0; event = pfm_get_event_next(event)) {
			EXPECT_TRUE(opens_with_each_umask(pmu.name, event));
			/* The CHAs share one long table, so one event shows that a name works. */
			if (strstr(pmu.name, "_cha") && !strstr(pmu.name, "_cha0"))
				break;
		}
	}
	EXPECT_EQ(LIBPFM_BOXES, nr_boxes);
}

TEST_HARNESS_MAIN
