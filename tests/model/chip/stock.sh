#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Debian's unmodified kernel and perf, as a second opinion on the model.
. "$(dirname "$0")/../../harness/lib/tap.sh"

binds_its_knights_landing_driver() {
	need_model
	expect_match "$(dmesg)" 'PEBS fmt2.*Knights Landing/Mill events, 8-deep LBR, full-width'
	expect_match "$(dmesg)" 'bit width: +40'
}

is_told_the_rate_of_the_tsc() {
	need_model
	expect_match "$(dmesg)" 'tsc: Detected 2000\.000 MHz'
}

finds_66_uncore_pmus() {
	need_model
	set -- /sys/bus/event_source/devices/uncore_*
	expect_equal $# 66
}

grants_256_bytes_to_a_box_without_a_capability() {
	need_model
	expect_equal "$(wc -c </sys/bus/pci/devices/0000:ff:0f.0/config)" 256
	expect_equal "$(wc -c </sys/bus/pci/devices/0000:ff:18.2/config)" 4096
}

# The kernel's clearing of the fresh pages is one more pass.
counts_a_stream_in_the_edcs() {
	need_model
	perf stat -a -x, -o counts -e uncore_edc_eclk/event=1,umask=1/ workload read mcdram 4 8
	expect_between "$(awk -F, '/edc/ { print $1 / 65536 }' counts)" 8 10
}

samples_75_to_25() {
	need_model
	# Without the 66 PMUs, perf starts much sooner.
	rmmod intel_uncore
	perf record -q -B -N --no-bpf-event -e instructions:u -c 10007 workload split 4000000
	perf report -q --stdio --sort symbol >shares
	expect_between "$(awk '/three_quarters/ { print $1 + 0 }' shares)" 74 76
	expect_between "$(awk '/one_quarter/ { print $1 + 0 }' shares)" 24 26
}

run_tests binds_its_knights_landing_driver is_told_the_rate_of_the_tsc finds_66_uncore_pmus \
	grants_256_bytes_to_a_box_without_a_capability counts_a_stream_in_the_edcs \
	samples_75_to_25
