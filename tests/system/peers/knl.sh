#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
. "$(dirname "$0")/../../harness/lib/tap.sh"

cpu=knl
# A script starts perf many times, and each start takes seconds to read 66 PMUs.
perf_scripts=
. "$TEST_DIR/compare.sh"
