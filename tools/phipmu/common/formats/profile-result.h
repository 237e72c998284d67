/* SPDX-License-Identifier: GPL-2.0 */
/* The folder that "phipmu profile" leaves, and "phipmu report" reads. */
#ifndef PHIPMU_COMMON_FORMATS_PROFILE_RESULT_H
#define PHIPMU_COMMON_FORMATS_PROFILE_RESULT_H

/* The first line of a result's "info" file, which profile/card.sh writes. */
#define PROFILE_MAGIC		"phipmu-profile"
#define PROFILE_VERSION		1

/* Where Intel's offload runtime unpacks its images, below /tmp. */
#define OFFLOAD_FOLDER		"/coi_procs/"

#endif
