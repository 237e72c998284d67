// SPDX-License-Identifier: GPL-2.0
/* Whatever libpfm4's encoder takes means the same to our parser. */
#include <kselftest_harness.h>
#include <perfmon/pfmlib_perf_event.h>

#include "events/events.h"
#include "phipmu.h"

#define SEED		2016
#define TRIES_PER_EVENT	40
#define PICK(array)	((array)[random() % ARRAY_SIZE(array)])

FIXTURE(libpfm) {
	pfm_pmu_info_t pmu;
};

FIXTURE_VARIANT(libpfm) {
	const char *pmu;
	enum phi_chip chip;
};

FIXTURE_VARIANT_ADD(libpfm, knc) { "knc", PHI_KNC };
FIXTURE_VARIANT_ADD(libpfm, knl) { "knl", PHI_KNL };
FIXTURE_VARIANT_ADD(libpfm, knm) { "knm", PHI_KNL };
FIXTURE_VARIANT_ADD(libpfm, generic) { "perf", PHI_KNL };
FIXTURE_VARIANT_ADD(libpfm, cha) { "knl_unc_cha37", PHI_KNL };
FIXTURE_VARIANT_ADD(libpfm, eclk) { "knl_unc_edc_eclk7", PHI_KNL };
FIXTURE_VARIANT_ADD(libpfm, uclk) { "knm_unc_edc_uclk0", PHI_KNL };
FIXTURE_VARIANT_ADD(libpfm, imc) { "knl_unc_imc5", PHI_KNL };
FIXTURE_VARIANT_ADD(libpfm, imc_uclk) { "knl_unc_imc_uclk1", PHI_KNL };
FIXTURE_VARIANT_ADD(libpfm, m2pcie) { "knl_unc_m2pcie", PHI_KNL };

FIXTURE_SETUP(libpfm)
{
	srandom(SEED);
	setenv("LIBPFM_ENCODE_INACTIVE", "1", 1);
	ASSERT_EQ(PFM_SUCCESS, pfm_initialize());
	for (int id = PFM_PMU_NONE; id < PFM_PMU_MAX; id++) {
		self->pmu = (pfm_pmu_info_t) { .size = sizeof(self->pmu) };
		if (pfm_get_pmu_info(id, &self->pmu) == PFM_SUCCESS &&
		    !strcmp(self->pmu.name, variant->pmu))
			return;
	}
	ASSERT_TRUE(false);
}

FIXTURE_TEARDOWN(libpfm)
{
}

static void spell(const char *pmu, int index, char *text)
{
	static const char *const modifiers[] = {
		"u", "k", "u=1", "K=y", "u=t:k=0", "k:u=N", "i", "I", "e:c=1", "e=0", "c=2", "c=0x10",
		"c=010", "t", "t=1", "t=3", "excl", "pinned", "mh", "mg=1", "precise=2", "period=1000",
		"freq=10", "cpu=0", "0x21",
	};
	pfm_event_info_t event = { .size = sizeof(event) };

	pfm_get_event_info(index, PFM_OS_NONE, &event);
	sprintf(text, "%s::%s", pmu, event.name);
	for (int umasks = random() % 4; umasks && event.nattrs; umasks--) {
		pfm_event_attr_info_t umask = { .size = sizeof(umask) };

		pfm_get_event_attr_info(index, random() % event.nattrs, PFM_OS_NONE, &umask);
		if (umask.type == PFM_ATTR_UMASK)
			phi_append(text, PHI_MAX_EVENT_TEXT, "%c%s", random() % 4 ? ':' : '.',
				   umask.name);
	}
	for (int count = random() % 3; count; count--)
		phi_append(text, PHI_MAX_EVENT_TEXT, ":%s", PICK(modifiers));
	for (char *letter = random() % 4 ? "" : text; *letter; letter++)
		*letter |= *letter >= 'A' && *letter <= 'Z' ? 0x20 : 0;
}

/* Returns its own full spelling, or NULL. A box has no type where the kernel lacks it. */
static char *encode(const char *text, bool is_box, struct perf_event_attr *attr)
{
	char *full = NULL;
	uint64_t codes[4];
	pfm_pmu_encode_arg_t raw = { .codes = codes, .count = 4, .fstr = &full, .size = sizeof(raw) };
	pfm_perf_encode_arg_t perf = { .attr = attr, .fstr = &full, .size = sizeof(perf) };

	*attr = (struct perf_event_attr) { .type = PERF_TYPE_RAW };
	if (pfm_get_os_event_encoding(text, PFM_PLM0 | PFM_PLM3,
				      is_box ? PFM_OS_NONE : PFM_OS_PERF_EVENT_EXT,
				      is_box ? (void *)&raw : (void *)&perf) != PFM_SUCCESS)
		return NULL;
	if (is_box)
		attr->config = codes[0];
	return full;
}

/* The manual lists these: Intel's event lists have other codes. */
static bool follows_intel(const char *text, const char *full)
{
	static const char *const names[] = {
		"DDR_FAR", "DN_EVEN", "DN_ODD", "_WALKS:e=1", "UNC_M2P_INGRESS_CYCLES_NE:ALL",
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (strstr(full, names[i]))
			return true;
	}
	/* CPU_CLK_UNHALTED:BUS, whose full spelling is another mask's. */
	return strcasestr(text, "UNHALTED") && strcasestr(text, "BUS");
}

static bool means_the_same(enum phi_chip chip, const char *text, const struct perf_event_attr *attr)
{
	struct phi_event event;
	uint64_t config = attr->config;

	if (phi_event_parse(chip, text, &event)) {
		printf("# %s: %s\n", text, phipmu_error());
		return false;
	}
	/* The driver chooses between the two offcore registers anyway. */
	if (phi_is_offcore(&event))
		config = (config & ~PHI_SELECT_UMASK) | (event.config[0] & PHI_SELECT_UMASK);
	if (event.type == attr->type && event.config[0] == config &&
	    event.config[1] == attr->config1 &&
	    attr->exclude_user == (event.kernel && !event.user) &&
	    attr->exclude_kernel == (event.user && !event.kernel) &&
	    attr->exclusive == !!(event.modifiers & PHI_MOD_EXCLUSIVE) &&
	    attr->pinned == !!(event.modifiers & PHI_MOD_PINNED) &&
	    attr->precise_ip == event.precise)
		return true;
	printf("# %s is %#llx %#llx, not %#lx %#lx\n", text, (long long)config,
	       (long long)attr->config1, event.config[0], event.config[1]);
	return false;
}

TEST_F(libpfm, random_spellings_mean_the_same)
{
	bool is_box = strstr(variant->pmu, "_unc_");
	int compared = 0, events = 0, wrong = 0;

	for (int index = self->pmu.first_event; index >= 0; index = pfm_get_event_next(index)) {
		pfm_event_info_t info = { .size = sizeof(info) };

		/* Those with small letters are this machine's tracepoints. */
		pfm_get_event_info(index, PFM_OS_NONE, &info);
		if (info.name[0] >= 'a')
			continue;
		events++;
		for (int i = 0; i < TRIES_PER_EVENT * (strstr(info.name, "OFFCORE") ? 20 : 1); i++) {
			char text[PHI_MAX_EVENT_TEXT], *full, *again = NULL;
			struct perf_event_attr attr;

			spell(variant->pmu, index, text);
			full = encode(text, is_box, &attr);
			if (full && !follows_intel(text, full)) {
				compared++;
				wrong += !means_the_same(variant->chip, text, &attr);
				again = encode(full, is_box, &attr);
				wrong += again && !means_the_same(variant->chip, full, &attr);
			}
			free(full);
			free(again);
		}
	}
	printf("# compared %d spellings of %d events\n", compared, events);
	fflush(stdout);
	EXPECT_EQ(0, wrong);
	EXPECT_LT(events, compared);
}

TEST_HARNESS_MAIN
