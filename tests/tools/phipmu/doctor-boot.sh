#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# doctor on a machine that was booted with a fault.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

sees_that_mmconfig_is_missing() {
	need_model
	expect_status 1 phipmu doctor
	expect_finding fail mmconfig 'no MMCONFIG' 'without pci=nommconf'
	expect_status 0 phipmu doctor -a RxR_Occupancy.IRQ
	expect_status 1 phipmu stat -g mem -- true
	expect_match "$output" 'no PMU uncore_imc|no MMCONFIG'
}

sees_an_absent_channel() {
	need_model
	expect_status 0 phipmu doctor
	expect_finding warn uncore '65 of 66 boxes; absent: uncore_imc_2$'
	expect_status 1 phipmu doctor -a uncore_imc_2/event=3,umask=1/
	expect_finding fail event 'no PMU uncore_imc_2'
	phipmu stat -g mem -f csv -o out -- true
	expect_equal "$(awk -F, '$3 == "ddr_read" { print $4 }' out | sed s/uncore_imc_// | xargs)" \
		'0 1 3 4 5 total'
}

case ${PHIVM_FAULTS-} in
*absent-box*) run_tests sees_an_absent_channel ;;
*) run_tests sees_that_mmconfig_is_missing ;;
esac
