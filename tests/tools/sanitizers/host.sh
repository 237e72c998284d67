#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
exec "$(dirname "$0")/rerun" -j1 phipmu-host capture-report profile-stored \
	profile-reports groups-files results-merge results-views place-host
