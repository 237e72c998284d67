#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
. "$(dirname "$0")/../../harness/lib/tap.sh"

cpu=knc
perf_scripts='record.sh stat.sh'
. "$TEST_DIR/compare.sh"
