#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The patches under Linux's checkpatch, with none of our settings.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

linux=$("$PHIVM_BUILD" linux-source)

exported_series_passes() {
	real_series export "$linux" out >/dev/null
	checkpatch "$linux" --no-signoff out/*.patch
}

# checkpatch finds a hunk by its numbers.
hooks_for_every_kernel_pass() {
	for patch in "$PROJECT"/patches/hooks/*.patch "$PROJECT"/patches/core-fixes/*.patch; do
		! grep -q '^@@' "$patch" ||
			sed 's/^@@ @@/@@ -1,0 +2,99 @@/' "$patch" >"${patch##*/}"
	done
	# Without context, it cannot see the blank line that follows a hook.
	checkpatch "$linux" --no-signoff --ignore LINE_SPACING ./*.patch
}

run_tests exported_series_passes hooks_for_every_kernel_pass
