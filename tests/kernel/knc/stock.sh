#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# On Debian's own kernel the tests must fail where its driver is wrong, and only there.
. "$(dirname "$0")/../../harness/lib/tap.sh"

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT

# expect_verdict ok|"not ok" TEST...
expect_verdict() {
	verdict=$1
	shift
	for test; do
		expect_match "$(grep "knc\.$test\$" "$results/tap")" "^$verdict "
	done
}

what_needs_one_counter_passes() {
	expect_verdict ok one_counter_is_exact threshold_invert_and_edge_take_effect \
		exclude_guest_is_tolerated a_group_of_three_is_refused
}

the_second_counter_is_dead() {
	expect_verdict "not ok" both_counters_are_exact both_counters_sample_at_once
	expect_match "$(cat "$results/errors")" 0x2a
}

any_thread_is_dropped() {
	expect_verdict "not ok" any_thread_sees_the_sibling
}

some_l2_events_are_let_onto_the_second_counter() {
	expect_verdict "not ok" no_two_l2_events_form_a_group
}

events_have_no_names() {
	expect_verdict "not ok" each_event_has_an_alias
}

sampling_stops_if_the_chip_masks_the_apic_entry() {
	expect_verdict "not ok" one_counter_samples_each_period
}

a_script_causes_an_unknown_nmi() {
	expect_verdict "not ok" a_script_overflows_quietly_while_perf_is_idle
}

mkdir "$results/knc"
cd "$SUITE/kernel/knc" && cp leftover count events schedule sample "$results/knc" || exit
# shellcheck disable=SC2016 # for the guest's shell
"$PHIVM" --cpu knc --smp 2 --kernel stock --set knc-lvt-mask=on --errors "$results/errors" \
	--add "$results/knc" -- \
	sh -c 'for test in leftover count events schedule sample; do /opt/knc/$test; done' \
	>"$results/tap" 2>&1
run_tests what_needs_one_counter_passes the_second_counter_is_dead \
	any_thread_is_dropped some_l2_events_are_let_onto_the_second_counter \
	events_have_no_names sampling_stops_if_the_chip_masks_the_apic_entry \
	a_script_causes_an_unknown_nmi
