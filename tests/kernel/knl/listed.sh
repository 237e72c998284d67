#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# On the host: the driver against the events that Debian's perf lists for the chip.
. "$(dirname "$0")/../../harness/lib/tap.sh"

boot=$(mktemp -d) || exit
trap 'rm -rf "$boot"' EXIT

lists=$("$PHIVM_BUILD" linux-source)/tools/perf/pmu-events/arch/x86/knightslanding

# "CONFIG VALUE MSRS". perf asks for the first umask, whichever MSR the event needs.
jq -r '.[] | select(.MSRValue) | "1b7 \(.MSRValue) \(.MSRIndex)"' "$lists"/*.json >"$boot/offcore"

# "NAME EVENT UMASK EDGE VALUE"
jq -r '.[] | select(.Unit | not) | [(.EventName | ascii_downcase | gsub("\\."; "_")),
	.EventCode // 0, .UMask // 0, .EdgeDetect // 0, .MSRValue // 0] | join(" ")' \
	"$lists"/*.json >"$boot/events"

"$PHIVM" --kernel "$PHIVM_KERNEL" --smp 1 --trace "$boot/trace" --errors "$boot/errors" \
	--add "$SUITE/kernel/knl/start-each" --add "$boot" -- sh -ec "
		cut -d ' ' -f 1,2 /opt/${boot##*/}/offcore | start-each
		cd /sys/bus/event_source/devices/cpu/events
		grep -H . *" >"$boot/output" || exit

all_299_offcore_events_open() {
	expect_equal "$(wc -l <"$boot/offcore")" 299
	expect_equal "$(grep -c ^refused "$boot/output")" 0
}

each_is_written_to_an_msr_that_can_count_it() {
	# For each mark: the MSR, its value, and the code in the select that was enabled.
	awk '$2 == "mark" { if (started++) print msr, value, code; msr = value = code = "none" }
	     $2 == "wrmsr" && $5 ~ /^offcore/ { msr = $3; value = $4 }
	     $2 == "wrmsr" && $5 ~ /^select/ && $4 ~ /^0x5/ { code = substr($4, 5) }
	     END { print msr, value, code }' "$boot/trace" >written
	expect_equal "$(wc -l <written)" 299

	paste -d ' ' "$boot/offcore" written | while read -r _ value msrs msr written code; do
		case $msrs:$msr:$code in
		*0x1a6*:0x1a6:01b7 | *0x1a7*:0x1a7:02b7) ;;
		*) fail "$value, for $msrs, went to $msr with event $code" ;;
		esac
		expect_equal $((written)) $((value))
	done
	expect_equal "$(cat "$boot/errors")" ""
}

the_probe_at_boot_writes_no_reserved_bit() {
	awk '$2 == "mark" { exit } $2 == "wrmsr" && $5 ~ /^offcore/ { print $4 }' \
		"$boot/trace" >values
	[ -s values ] || fail "the MSRs were not probed"
	while read -r value; do
		expect_equal $((value & ~0x399ffbb6e7)) 0
	done <values
}

sysfs_names_mean_what_intel_says() {
	grep _ "$boot/output" | tr ':,' '  ' >names
	expect_between "$(wc -l <names)" 75 200
	while read -r name terms; do
		event=0 umask=0 edge=0 offcore_rsp=0
		eval "$terms"
		# shellcheck disable=SC2046 # five numbers
		set -- $(grep "^$name " "$boot/events")
		expect_equal "$name $((event)) $((umask)) $((edge)) $((offcore_rsp))" \
			"$1 $(($2)) $(($3)) $(($4)) $(($5))"
	done <names
}

run_tests all_299_offcore_events_open each_is_written_to_an_msr_that_can_count_it \
	the_probe_at_boot_writes_no_reserved_bit sysfs_names_mean_what_intel_says
