#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# On the host: where the driver must stand back.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# describe NAME PHIVM-OPTION...: what the core PMU says, offers and writes while it counts.
describe() {
	name=$1
	shift
	"$PHIVM" --kernel "$PHIVM_KERNEL" --smp 1 --trace "$name.trace" \
		--add "$SUITE/kernel/knl/start-each" "$@" -- sh -c '
			dmesg | grep -E "Perf|\.\.\. [a-z]" | sed "s/^\[[ 0-9.]*\] //"
			grep -rH . /sys/bus/event_source/devices/cpu/events/ \
				/sys/bus/event_source/devices/cpu/format/ | sort
			grep -rH . /sys/kernel/phi_pmu 2>/dev/null
			echo 1b7 10001 2b7 10002 1b7 3f80608000 c4 0 | start-each' >"$name"
	awk '$2 == "wrmsr" && $5 ~ /^(select|offcore|lbr)/ { print $3, $4 }' "$name.trace" |
		sort -u >>"$name"
}

phi_pmu_off_gives_the_kernels_own_driver_back() {
	describe off --append phi_pmu=Off
	expect_match "$(cat off)" "Events: Xeon Phi drivers turned off by phi_pmu=off"
	expect_match "$(cat off)" "Intel PMU driver"
	expect_match "$(cat off)" "^0x186 0x5100c4"
	expect_no_match "$(cat off)" "Knights Landing (core|offcore)|offcore_response|/phi_pmu/"
}

another_value_is_named_and_ignored() {
	describe typo --append phi_pmu=of
	expect_match "$(cat typo)" "Events: ignoring phi_pmu=of: use on or off"
	expect_match "$(cat typo)" "Knights Landing core"
}

# Silvermont has the most in common with Knights Landing.
another_cpu_behaves_as_without_the_driver() {
	describe with --set cpu-model=0x4d
	describe without --set cpu-model=0x4d --append phi_pmu=off
	expect_match "$(cat with)" "^0x186 0x5100c4"
	expect_no_match "$(cat with)" "Knights|Xeon Phi"
	grep -v phi_pmu=off without | diff - with
}

offcore_events_are_refused_if_an_msr_faults() {
	describe faulty --fault msr-fault=0x1a7
	expect_match "$(cat faulty)" "offcore: MSR 0x1a6 or 0x1a7 does not work, events refused"
	expect_equal "$(grep -c '^refused .*: No such device or address' faulty)" 3
	expect_match "$(cat faulty)" "^0x186 0x5100c4"
	expect_no_match "$(cat faulty)" "abilities:.*offcore"
}

# As under a hypervisor that passes the counters through, and no more.
the_lbr_is_left_alone_if_an_msr_faults() {
	describe no-lbr --strict --fault msr-fault=0x1c9
	expect_match "$(cat no-lbr)" "Knights Landing core: .*, no LBR$"
	expect_no_match "$(cat no-lbr)" "abilities:.*lbr"
	expect_equal "$(grep -c ' fault$' no-lbr.trace)" 1
}

run_tests the_lbr_is_left_alone_if_an_msr_faults \
	phi_pmu_off_gives_the_kernels_own_driver_back another_value_is_named_and_ignored \
	another_cpu_behaves_as_without_the_driver offcore_events_are_refused_if_an_msr_faults
