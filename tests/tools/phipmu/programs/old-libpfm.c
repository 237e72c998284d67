// SPDX-License-Identifier: GPL-2.0
/* Preloaded, it hides the PMUs whose names begin with $LIBPFM_LACKS. */
#include <dlfcn.h>
#include <perfmon/pfmlib.h>
#include <stdlib.h>
#include <string.h>

pfm_err_t pfm_get_pmu_info(pfm_pmu_t id, pfm_pmu_info_t *pmu)
{
	typeof(pfm_get_pmu_info) *real = dlsym(RTLD_NEXT, "pfm_get_pmu_info");
	const char *hidden = getenv("LIBPFM_LACKS");
	pfm_err_t status = real(id, pmu);

	if (status == PFM_SUCCESS && !strncmp(pmu->name, hidden, strlen(hidden)))
		return PFM_ERR_NOTSUPP;
	return status;
}
