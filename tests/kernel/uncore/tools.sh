#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The uncore as people reach it: sysfs, setpci and perf.

. "$(dirname "$0")/../../harness/lib/tap.sh"

PMUS=/sys/bus/event_source/devices

# Debian 13's perf begins each line with the CPU.
perf_stat_of_any() {
	perf stat -a -x, --no-merge -o counts "$@" || fail "perf stat failed: $(cat counts)"
	sed -i 's/^CPU[0-9]*,//' counts
}

# perf_stat ARGUMENT...: a line "COUNT,UNIT,EVENT,..." for each event on each box, in ./counts
perf_stat() {
	perf_stat_of_any "$@"
	expect_no_match "$(cat counts)" 'not supported'
}

boxes_with() {
	grep -Ec -- "$1" counts || true
}

sum_of() {
	grep -E -- "$1" counts | awk -F, '{ sum += $1 } END { printf "%.2f", sum }'
}

setpci_reaches_an_edc_counter() {
	need_model
	edc=$(lspci -D -d 8086:7833 | awk '{ print $1; exit }')
	setpci -s "$edc" 400.l=0x12345678
	expect_equal "$(setpci -s "$edc" 400.l)" 12345678
	expect_equal "$(wc -c <"/sys/bus/pci/devices/$edc/config")" 4096
}

aliases_have_intels_codes() {
	need_model
	while read -r pmu alias event umask; do
		expect_equal "$alias $(cat "$PMUS/uncore_$pmu/events/$alias")" \
			"$alias event=$event,umask=$umask"
	done <<-EOF
		cha_37 clockticks 0x00 0x00
		cha_37 ingress_occupancy_prq_rej 0x11 0x20
		cha_37 ingress_inserts_ipq 0x13 0x04
		cha_37 counter0_occupancy 0x1f 0x00
		cha_37 sf_lookup_remote_snoop 0x34 0x09
		cha_37 tor_inserts_evict 0x35 0x32
		cha_37 tor_occupancy_prq_miss 0x36 0x24
		cha_37 ring_ad_down_odd 0xa6 0x08
		cha_37 ring_bl_right_even 0xab 0x04
		cha_37 ring_iv_left 0xad 0x01
		edc_uclk_7 access_miss_invalid 0x02 0x10
		edc_eclk_7 wpq_inserts 0x02 0x01
		imc_5 cas_count_all 0x03 0x03
		imc_uclk_1 clockticks 0x00 0x00
		m2pcie egress_full_bl_1 0x25 0x20
		ubox fixed_clockticks 0xff 0x00
	EOF
}

boxes_of_a_type_share_their_directories() {
	need_model
	expect_equal "$(realpath "$PMUS/uncore_cha_37/events")" "$(realpath "$PMUS/uncore_cha_0")/events"
	expect_equal "$(realpath "$PMUS/uncore_mc_uclk_1/format")" \
		"$(realpath "$PMUS/uncore_imc_uclk_0")/format"
	[ ! -e "$PMUS/uncore_mc_uclk_1/events" ] || fail "perf would count its events twice"
}

# A typing slip in an alias would give a code that Intel does not list.
every_alias_is_an_event_that_intel_lists() {
	need_model
	for pmu in cha_0 edc_eclk_0 edc_uclk_0 imc_0 imc_uclk_0 m2pcie; do
		grep -H event= "$PMUS/uncore_$pmu"/events/* | sed "s/^/uncore_$pmu /"
	done | awk '
		NR == FNR { listed[$1, $2 + 0]; next }
		/counter0_occupancy|fixed_clockticks|tor_[a-z]*_all/ { next }
		{ split($2, term, /[=,]/) }
		!(($1, term[4] * 256 + term[2]) in listed) { print; bad = 1 }
		END { exit bad || FNR < 100 }' "$TEST_DIR/perf-events.txt" -
}

# A perf that knows no scales gives up on a PMU that offers any.
scales_are_offered_where_the_kernels_perf_knows_them() {
	need_model
	events=$PMUS/uncore_imc_0/events
	if kernel_has scaled-events; then
		expect_equal "$(cat "$events"/cas_count_read.*)" "$(printf '6.103515625e-5\nMiB')"
	else
		[ ! -e "$events/cas_count_read.scale" ]
	fi
}

perf_counts_occupancy_and_traffic_on_every_box() {
	need_model
	need perf-stat
	perf_stat -e uncore_cha/event=0x11,umask=0x1/ -e uncore_edc_eclk/rpq_inserts/ \
		-e uncore_imc/cas_count_read/ -- workload read mcdram 8 8
	expect_equal "$(boxes_with '^[1-9][0-9]*,.*event=0x11')" 38
	expect_equal "$(boxes_with rpq_inserts)" 8
	expect_equal "$(boxes_with cas_count_read)" 6

	# Eight passes, and one that clears the pages.
	expect_between "$(sum_of 'MiB,.*rpq_inserts')" 64 73
}

every_name_that_perf_knows_opens_once_on_each_box() {
	need_model
	need perf-stat
	events=$(awk '{ print $1 ~ /cha/ ? $1 "/" $3 "/" : $3 }' "$TEST_DIR/perf-events.txt")
	perf_stat -e "$(echo "$events" | paste -s -d,)" -e unc_h_u_clockticks \
		-e uncore_imc_dclk_5/event=1/ -e uncore_imc_dclk/event=2/ -e uncore_imc/event=4/ \
		-e uncore_mc_uclk_1/event=5/ -- true

	expect_equal "$(boxes_with uncore_cha_0/)" "$(grep -c cha_0 "$TEST_DIR/perf-events.txt")"
	expect_equal "$(boxes_with ',unc_h_u_clockticks')" 38
	expect_equal "$(boxes_with 'unc_m_cas_count\.(rd|wr|all)|unc_m_d_clockticks')" 24
	expect_equal "$(boxes_with unc_m_u_clockticks)" 2
	expect_equal "$(boxes_with unc_e_)" 72
	expect_equal "$(boxes_with unc_m2p_)" 24
	expect_equal "$(boxes_with event=1/) $(boxes_with event=2/) $(boxes_with event=4/)" "1 6 6"
	expect_equal "$(boxes_with event=5/)" 1
}

# Unless it says that it regroups, perf splits a group box by box only for bare names.
perf_counts_a_group_on_every_box_by_name_only() {
	need_model
	need perf-stat
	perf_stat_of_any -e '{cas_count_read,cas_count_write}' \
		-e '{uncore_edc_eclk/rpq_inserts/,uncore_edc_eclk/wpq_inserts/}' -- true 2>messages
	expect_equal "$(boxes_with '^[0-9].*cas_count')" 12
	if grep -q 'events were regrouped' messages; then
		expect_equal "$(boxes_with '^[0-9].*pq_inserts')" 16
	else
		# None of the 16, or on CentOS 7.2 the first box's pair.
		expect_match "$(boxes_with '^[0-9].*pq_inserts')" '^[02]$'
	fi
}

perf_lists_named_events() {
	need_model
	need perf
	list=$(perf list --raw-dump pmu)
	expect_match "$list" 'uncore_cha(_0)?/ingress_occupancy_irq/'
	expect_match "$list" 'uncore_edc_uclk(_0)?/access_hit_clean/'
	expect_match "$list" 'uncore_imc(_0)?/cas_count_read/'
}

run_tests setpci_reaches_an_edc_counter aliases_have_intels_codes \
	boxes_of_a_type_share_their_directories every_alias_is_an_event_that_intel_lists \
	scales_are_offered_where_the_kernels_perf_knows_them \
	perf_counts_occupancy_and_traffic_on_every_box \
	every_name_that_perf_knows_opens_once_on_each_box \
	perf_counts_a_group_on_every_box_by_name_only perf_lists_named_events
