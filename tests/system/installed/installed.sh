#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The suite as an owner of a real machine runs it: installed, and told nothing of the model.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# report_on CPU THREADS
report_on() {
	make -s -C "$PROJECT/tests" install INSTALL_PATH="$PWD/an owner's/phi-pmu-tests" >/dev/null
	cd "an owner's"
	# Its 2^33 events are seconds on a chip, but many minutes of emulation.
	sed -i '\|^kernel/knl/wrap$|d' phi-pmu-tests/programs
	# shellcheck disable=SC2016 # for the guest to expand
	"$PHIVM" --cpu "$1" --smp "$2" --timeout 3000 --add phi-pmu-tests -- \
		env -i PATH=/bin:/sbin:/usr/bin:/usr/sbin \
		sh -c '/opt/phi-pmu-tests/write-report >/dev/null
			status=$?; cat phi-pmu-report.txt; exit $status' >report || status=$?
	grep -B 5 '^not ok' report || true
	tail -n 1 report
	expect_equal "${status-0}" 0
	expect_match "$(tail -n 1 report)" '^[1-9][0-9]+ passed, 0 failed'
	expect_match "$(cat report)" '# SKIP needs the virtual Xeon Phi'
	expect_match "$(cat report)" '^cpuid 0x1: '
}

passes_or_skips_on_knights_landing() {
	report_on knl 8
}

passes_or_skips_on_knights_corner() {
	report_on knc 4
}

run_tests passes_or_skips_on_knights_landing passes_or_skips_on_knights_corner
