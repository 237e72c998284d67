#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# stat and doctor on full-size machines that are made up, with counts that are known.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

knl_with_traffic() {
	counts_in_boxes $TYPE_IMC 6 0x103 400
	counts_in_boxes $TYPE_IMC 6 0x203 50
	counts_in_boxes $TYPE_ECLK 8 0x101 1000
	counts_in_boxes $TYPE_ECLK 8 0x102 700
	counts_in_boxes $TYPE_UCLK 8 0x102 500
	counts_in_boxes $TYPE_UCLK 8 0x202 200
	counts_in_boxes $TYPE_UCLK 8 0x402 200
	counts_in_boxes $TYPE_UCLK 8 0x802 100
}

flat_knl() {
	made_up_knl
	nodes 1 16
	knl_with_traffic
}

expect_mode() {
	expect_match "$(faked stat -g mem -- true)" "^# mem: .*, $1 mode$"
}

detects_the_memory_mode_under_every_cluster_mode() {
	flat_knl
	for clusters in 1 2 4; do
		for case in 16:flat 12:hybrid 8:hybrid 0:cache; do
			nodes $clusters "${case%:*}"
			expect_mode "${case#*:}"
		done
	done
	# A cluster whose CPUs are all offline is not MCDRAM.
	put sys/devices/system/node/node3/cpulist ""
	put sys/devices/system/node/node3/cpu204/online 0
	expect_mode cache
}

reports_flat_traffic_per_box_and_in_total() {
	flat_knl
	rm -r "${PHIPMU_SYSROOT:?}/$PMUS/uncore_imc_2"
	faked stat -g MEM -f CSV -o out -- true
	expect_equal "$(value out ddr_read uncore_imc_5)" $((400 * 64))
	expect_equal "$(value out ddr_read uncore_imc_2)" ""
	expect_equal "$(value out ddr_read)" $((5 * 400 * 64))
	expect_equal "$(value out ddr_write)" $((5 * 50 * 64))
	expect_equal "$(value out mcdram_read)" $((8 * 1000 * 64))
	expect_equal "$(value out mcdram_write)" $((8 * 700 * 64))
	expect_equal "$(value out mcdram_hit_rate)" ""
	expect_near "$(field out mcdram_read total per_second)" \
		"512000 / $(field out mcdram_read total seconds)" 0.001
	expect_equal "$(faked stat -g mem -- true | awk '
		/^# mem/ { seconds = $3 }
		$1 == "total" { print ($3 * 1e9 * seconds / $2 - 1) ^ 2 < (0.0006 / $3 + 0.005) ^ 2 }' |
		xargs)" '1 1'
}

takes_misses_and_fills_off_in_cache_mode() {
	made_up_knl
	nodes 4 0
	counts $TYPE_UCLK 0x402 0 800
	counts $TYPE_IMC 0x103 0 1000
	counts $TYPE_ECLK 0x102 0 1500
	knl_with_traffic
	faked stat -g mem -f csv -- true >out
	expect_equal "$(value out mcdram_read)" $(((8000 - 3000) * 64))
	expect_equal "$(value out mcdram_write)" $(((6400 - 3000) * 64))
	expect_equal "$(value out mcdram_write uncore_edc_eclk_0)" $(((1500 - 900) * 64))
	expect_equal "$(value out mcdram_write uncore_edc_eclk_1)" $(((700 - 300) * 64))
	expect_equal "$(value out mcdram_raw_write)" $((6400 * 64))
	expect_equal "$(value out mcdram_hit_rate uncore_edc_uclk_1)" 0.7
	expect_near "$(value out mcdram_hit_rate)" '5600 / 8600' 0.001
}

# expect_cache_writes DDR-READS FILLS, for 2400 misses among 5600 writes
expect_cache_writes() {
	made_up_knl
	nodes 1 0
	counts_in_boxes $TYPE_IMC 6 0x103 $(($1 / 6))
	knl_with_traffic
	faked stat -g mem -f csv -- true >out
	expect_equal "$(value out mcdram_write)" $(((5600 - $2) * 64))
	expect_equal "$(value out mcdram_write uncore_edc_eclk_3)" $(((700 - $2 / 8) * 64))
}

takes_neither_background_reads_nor_streaming_stores_for_fills() {
	expect_cache_writes 60000 2400
	expect_cache_writes 1200 1200
}

gives_only_raw_traffic_in_hybrid_mode() {
	flat_knl
	expect_status 0 faked stat -g mem --memory-mode hybrid -- true
	expect_match "$output" '^# raw traffic only'
	expect_match "$output" 'mcdram_raw_read'
	expect_no_match "$output" 'mcdram_(read|write)'
}

reports_the_load_of_each_cha() {
	made_up_knl
	counts $((TYPE_CHA + 7)) 0x113 0 6300
	counts_in_boxes $TYPE_CHA 38 0x113 100
	counts_in_boxes $TYPE_CHA 38 0x111 2000
	counts_in_boxes $TYPE_CHA 38 0 8000
	faked stat -g cha -f csv -- true >out
	expect_equal "$(value out cha_share uncore_cha_7)" 0.63
	expect_equal "$(value out cha_queue_depth uncore_cha_37)" 0.25
	expect_equal "$(value out cha_queue_wait uncore_cha_0)" 20
	expect_equal "$(value out cha_requests)" 10000
}

offcore_counts() {
	counts $TYPE_RAW 0x1b7 0x180608000 300 50
	counts $TYPE_RAW 0x2b7 0x181808000 100 50
	counts $TYPE_RAW 0x1b7 0x4000000001 17000 50
	counts $TYPE_RAW 0x2b7 0x10001 100 50
}

# shellcheck disable=SC3045 # every shell has these
counts_on_272_cpus_past_the_soft_limit_of_files() {
	made_up_knl
	offcore_counts
	ulimit -Sn 1024
	faked stat -g offcore -a -f csv -o out -- sh -c 'ulimit -Sn >limit'
	expect_equal "$(cat limit)" 1024
	expect_equal "$(value out mcdram_requests)" $((272 * 600))
	expect_equal "$(value out mcdram_share)" 0.75
	expect_equal "$(value out read_latency)" 170
	put sys/devices/system/cpu/online 0-67,136-203,271
	expect_match "$(phipmu stat -g offcore --dry-run)" "^$((4 * 137)) counters"
	put sys/devices/system/cpu/online 0-271
	ulimit -Hn 1024
	# Without a free descriptor, the leak check of a sanitized build would spin.
	export LSAN_OPTIONS=detect_leaks=0
	expect_status 1 faked stat -g offcore -a -- touch ran
	expect_match "$output" 'too many open files; raise the limit'
	expect_status 1 faked doctor
	expect_finding fail open-files '1376 open files, and the limit is 1024' limits.conf
	[ ! -e ran ] || fail "the command ran"
}

marks_scaled_counts_in_every_format() {
	made_up_knl
	offcore_counts
	expect_status 0 faked stat -g offcore -- true
	expect_match "$output" '^mcdram_requests +~600 +events$'
	expect_match "$output" '^# ~ scaled.* 50.0%'
	expect_match "$(faked stat -g offcore -f csv -- true)" ',mcdram_share,total,0.75,ratio,,1,0.5,,0,,offcore,exact,,'
	expect_equal "$(faked stat -g offcore --json -- true | jq -c '.metrics[0] | [.value, .scaled]')" \
		'[600,true]'
	expect_match "$(faked stat -g offcore -f prometheus -- true)" \
		'^phipmu_counted_ratio\{metric="ddr_share"\} 0.5$'
}

never_shows_a_dead_box_as_zero() {
	made_up_knl
	nodes 1 16
	counts $((TYPE_ECLK + 3)) 0x101 0 0 -1
	knl_with_traffic
	faked stat -g mem -f json -- true >out
	expect_equal "$(jq -r '.metrics[] | select(.value == null) | .metric + " " + .box' out | xargs)" \
		'mcdram_read uncore_edc_eclk_3 mcdram_read total'
	expect_match "$(faked stat -g mem -- true)" '^uncore_edc_eclk_3 +not counted +44800 '
	expect_no_match "$(faked stat -g mem -f prometheus -- true)" '^phipmu_mcdram_read'
}

# LIKWID's groups for the card: MEM1 to MEM5, CPI, VECTOR and WRITE_MISS_RATIO.
uses_likwids_formulas_on_the_card() {
	made_up_knc
	count=1
	for name in L2_DATA_READ_MISS_MEM_FILL L2_DATA_WRITE_MISS_MEM_FILL HWP_L2MISS \
		L2_VICTIM_REQ_WITH_DATA SNP_HITM_L2 INSTRUCTIONS_EXECUTED VPU_INSTRUCTIONS_EXECUTED \
		CPU_CLK_UNHALTED DATA_READ_MISS VPU_ELEMENTS_ACTIVE DATA_WRITE_MISS DATA_READ DATA_WRITE; do
		counts $TYPE_RAW "$(phipmu explain $name | sed -n 's/^config  *//p')" 0 $count
		count=$((count * 2))
	done
	for group in mem cpi vector cache; do
		faked stat -g $group -f csv -- true
	done >out
	expect_equal "$(value out memory_read)" $(((1 + 2 + 4) * 64))
	expect_equal "$(value out memory_write)" $(((8 + 16) * 64))
	expect_equal "$(value out cpi) $(value out ipc)" '4 0.25'
	expect_equal "$(value out vector_intensity)" 8
	expect_equal "$(value out l1_write_miss_rate)" 0.25
	# Unlike LIKWID: DATA_READ counts only hits.
	expect_equal "$(value out l1_reads)" $((2048 + 256))
	expect_near "$(value out l1_read_miss_rate)" '256 / (2048 + 256)' 0.001
}

writes_a_file_for_node_exporter() {
	flat_knl
	# shellcheck disable=SC2016 # for the inner shell
	faked stat -g mem -I 20 -f prometheus -o phi.prom -- sh -c '
		. "$TEST_DIR/../../harness/lib/tap.sh"
		wait_until test -e phi.prom
		ln phi.prom first'
	expect_equal "$(echo ./*.prom*)" ./phi.prom
	[ "$(stat -c %i first)" != "$(stat -c %i phi.prom)" ] || fail "the file was written in place"
	expect_match "$(cat phi.prom)" '^phipmu_ddr_read_bytes 153600$'
	expect_match "$(cat phi.prom)" '^phipmu_box_ddr_read_bytes\{box="uncore_imc_0"\} 25600$'
	expect_equal "$(awk '/^# TYPE/ { print $3 }' phi.prom | sort | uniq -d)" ""
	expect_equal "$(grep -Ev '^(# (HELP|TYPE) .*|phipmu_[a-z_]+(\{.*\})? [0-9.e+-]+)$' phi.prom)" ""
}

replaces_the_file_behind_a_link_and_keeps_its_mode() {
	flat_knl
	echo earlier >file
	chmod 640 file
	ln -s file link
	expect_status 127 faked stat -g mem -f prometheus -o link -- ./missing
	expect_equal "$(cat file)" earlier
	faked stat -g mem -f prometheus -o link -- true
	expect_equal "$(readlink link) $(stat -c %a file)" 'file 640'
	expect_match "$(cat file)" '^phipmu_ddr_read_bytes 153600$'

	inode=$(stat -c %i file)
	faked stat -g mem -f prometheus -o /dev/stdout -- true >file
	expect_equal "$(stat -c %i file)" "$inode"
}

gives_a_groups_modifiers_to_each_member() {
	made_up_knl
	expect_equal "$(phipmu stat -n -e '{cycles,r3c}:k' | awk '/^  e[12] / { print $2 }' | xargs)" \
		'cycles:k cpu/event=0x3c/k'
}

reads_a_perf_command_up_to_its_program() {
	made_up_knl
	counts $TYPE_CHA 0x111 0 1
	output=$(faked doctor perf stat --timeout 100 -G group --delay 5 -a \
		-e uncore_cha_0/event=0x11,umask=1/ ./app -e cycles) || true
	expect_finding ok event 'accepts uncore_cha_0'
	expect_no_match "$output" 'system-wide|cycles'
}

keeps_the_users_text_as_text() {
	flat_knl
	event='imc_1/event=3,umask=1,name="a\ b"/'
	expect_match "$(faked stat -e "$event" -f csv -- true)" \
		',"imc_1/event=3,umask=1,name=""a\\ b""/",uncore_imc_1,400,'
	expect_equal "$(faked stat -e "$event" -f json -- true | jq -r '.metrics[0].metric')" "$event"
	faked stat -e "$event" -e cas_count_write -f prometheus -- true >out
	grep -Fx 'phipmu_events{event="imc_1/event=3,umask=1,name=\"a\\ b\"/",name="\"a\\ b\""} 400' out
	expect_equal "$(grep -c '^# TYPE phipmu_events ' out)" 1
	faked doctor --json "$(printf 'caf\351"')" >out || true
	expect_match "$(jq -r '.checks[] | select(.check == "event-syntax").message' out)" \
		"unknown event 'caf\\?\"'"
}

passes_on_the_commands_status() {
	flat_knl
	expect_status 42 faked stat -g mem -- sh -c 'exit 42'
	expect_match "$output" '^total'
	# shellcheck disable=SC2016 # for the inner shell
	expect_status 137 faked stat -g mem sh -c 'kill -KILL $$'
	expect_status 127 faked stat -g mem -- ./missing
	expect_status 126 faked stat -g mem -- /
	expect_status 1 faked stat -g mem -o /dev/full -- true
	expect_status 1 faked stat -g mem -o missing/file -- touch ran
	[ ! -e ran ] || fail "the command ran"
}

prints_what_it_has_on_a_signal() {
	flat_knl
	export LD_PRELOAD="$SUITE/tools/phipmu/programs/fake-perf.so"
	env --default-signal=INT phipmu stat -g mem -f csv -o out -- sh -c 'touch ran; exec sleep 600' &
	with_command=$!
	phipmu stat -g mem -I 1.5s -f csv -o alone &
	unset LD_PRELOAD
	wait_until test -e ran
	wait_until test -e alone
	kill -INT $with_command $!
	wait $!
	status=0
	wait $with_command || status=$?
	expect_equal $status 130
	expect_equal "$(value out ddr_read) $(value alone ddr_read | uniq)" '153600 153600'
}

refuses_bad_command_lines() {
	flat_knl
	for case in '-g cpi:Knights Landing has no group .cpi.; .phipmu list --groups. shows' \
		'-g mem -I 1:at least 10 ms' '-g mem -I soon:give a time' '-g mem -I -5:give a time' \
		'-g mem -f xml:choose from table, csv' '-g mem -e cycles:either -g' '--bogus:unrecognized' \
		'-e offcore_rsp=0x58000:reserved bit 18'; do
		# shellcheck disable=SC2086 # the options are words
		expect_status 2 faked stat ${case%%:*} -- true
		expect_match "$output" "^phipmu stat: .*${case#*:}"
	done
}

sees_a_dead_counter_although_the_events_swapped_places() {
	made_up_knc
	counts $TYPE_HARDWARE 4 0 50000
	expect_status 1 faked doctor
	expect_finding fail counters '1 of the 2 counters counted 0'
}

# As CentOS 7.2 does: any offcore value opens, and nothing is counted.
sees_a_kernel_that_ignores_offcore_values() {
	made_up_cpu 6 87 0-271
	counts $TYPE_HARDWARE 4 0 100000
	counts $TYPE_RAW 0x1b7 -1 0
	counts $TYPE_RAW 0x2b7 -1 0
	expect_status 1 faked doctor cpu/event=0xb7,umask=0x1,offcore_rsp=0x18000/
	expect_finding fail offcore 'ignores their value: 0x18000 counted 0' 'patch the kernel'
	expect_status 1 faked stat -g offcore -- true
	expect_match "$output" 'ignores offcore values'
}

counts_an_offcore_value_that_can_match_nothing_with_a_warning() {
	made_up_knl
	counts $TYPE_RAW 0x1b7 0x608000 0
	expect_status 0 faked stat -e offcore_rsp=0x608000 -- true
	expect_match "$output" '^phipmu stat: warning: .*no snoop bit'
	output=$(faked doctor offcore_rsp=0x608000) || true
	expect_finding warn offcore-value 'no snoop bit' 'offcore_rsp=0x18000'
	expect_finding ok event 'accepts'
}

sees_vtunes_driver_and_the_cards_host() {
	made_up_knl
	put proc/modules 'sep4_0 810000 0 - Live 0x0 (OE)'
	expect_status 1 faked doctor
	expect_finding warn vtune-driver 'loaded' rmmod-sep
	made_up_cpu 6 45 0-15
	put sys/class/mic/mic0/state online
	expect_status 1 faked doctor --json
	expect_equal "$(echo "$output" | jq -r '[.status, .chip, .checks[].check] | join(" ")')" \
		'fail other chip'
	expect_match "$output" 'ssh mic0'
}

run_tests detects_the_memory_mode_under_every_cluster_mode \
	reports_flat_traffic_per_box_and_in_total takes_misses_and_fills_off_in_cache_mode \
	takes_neither_background_reads_nor_streaming_stores_for_fills \
	gives_only_raw_traffic_in_hybrid_mode reports_the_load_of_each_cha \
	counts_on_272_cpus_past_the_soft_limit_of_files marks_scaled_counts_in_every_format \
	never_shows_a_dead_box_as_zero uses_likwids_formulas_on_the_card \
	writes_a_file_for_node_exporter replaces_the_file_behind_a_link_and_keeps_its_mode \
	gives_a_groups_modifiers_to_each_member reads_a_perf_command_up_to_its_program \
	keeps_the_users_text_as_text passes_on_the_commands_status \
	prints_what_it_has_on_a_signal refuses_bad_command_lines \
	sees_a_dead_counter_although_the_events_swapped_places \
	sees_a_kernel_that_ignores_offcore_values sees_vtunes_driver_and_the_cards_host \
	counts_an_offcore_value_that_can_match_nothing_with_a_warning
