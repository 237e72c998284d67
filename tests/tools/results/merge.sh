#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Results of many ranks, and of two runs.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

FAKE=$SUITE/tools/phipmu/programs/fake-perf.so

# merged METRIC COLUMN... from the JSON in the file "merged"
merged() {
	metric=$1
	shift
	jq -r --arg metric "$metric" '.[] | select(.metric == $metric) | .[$ARGS.positional[]]' merged \
		--args "$@" | xargs
}

# ranks COUNT: rank n takes 1 + n / 1000 seconds for 64 n bytes, but rank 7 takes 100.
ranks() {
	mkdir "$1"
	awk -v count="$1" 'BEGIN {
		for (n = 0; n < count; n++) {
			file = count "/" n ".json"
			printf "{\"group\": \"mem\", \"time\": 1, \"seconds\": %f, \"rank\": %d, \"host\": \"n%d\", " \
				"\"metrics\": [", n == 7 ? 100 : 1 + n / 1000, n, n / 4 >file
			for (box = 0; box < 32; box++)
				printf "{\"metric\": \"ddr_read\", \"box\": \"b%d\", \"value\": 1, \"unit\": \"bytes\"}, ", box >file
			printf "{\"metric\": \"ddr_read\", \"box\": \"total\", \"value\": %d, \"unit\": \"bytes\"}]}\n", 64 * n >file
			close(file)
		} }'
	/usr/bin/time -o "$1.kib" -f %M phipmu report --format json "$1"/*.json >merged
}

ten_thousand_ranks_take_no_more_memory_than_their_names() {
	ranks 100
	ranks 10000
	expect_equal "$(merged ddr_read ranks sum min mean max min_rank max_rank)" \
		"10000 $((64 * 9999 * 5000)) 0 $((32 * 9999)) $((64 * 9999)) 0 9999"
	expect_near "$(merged ddr_read stddev)" '64 * sqrt((10000 ^ 2 - 1) / 12)' 0.0001
	expect_equal "$(merged seconds max max_rank max_host)" '100 7 n1'
	expect_between "$(cat 10000.kib)" 1 $(($(cat 100.kib) + 1024))
}

knl_with_counts() {
	made_up_knl
	nodes 1 16
	counts $TYPE_RAW 0xc4 0 "$1"
	counts $TYPE_RAW 0xc5 0 50
	counts $TYPE_HARDWARE 1 0 8000
	counts_in_boxes $TYPE_IMC 6 0x103 400
	counts_in_boxes $TYPE_IMC 6 0x203 50
	counts_in_boxes $TYPE_ECLK 8 0x101 1000
	counts_in_boxes $TYPE_ECLK 8 0x102 700
}

under_mpirun_each_rank_has_a_file_and_one_the_uncore() {
	knl_with_counts 1000
	mpirun.mpich -n 3 env LD_PRELOAD="$FAKE" phipmu stat -g branch,mem -f json -o '%h.%r.json' -- \
		env -u LD_PRELOAD "$SUITE/tools/results/programs/ranks"
	expect_equal "$(echo ./*.json)" "./$(uname -n).0.json ./$(uname -n).1.json ./$(uname -n).2.json"
	phipmu report --format json ./*.json >merged
	expect_equal "$(merged branches ranks sum) $(merged branch_miss_rate mean sum)" '3 3000 0.05 null'
	expect_equal "$(merged ddr_read ranks sum)" "1 $((6 * 400 * 64))"
}

under_mpirun_regions_name_the_slowest_rank() {
	made_up_knl
	counts $TYPE_SOFTWARE 2 0 10
	PHIPMU_EVENTS=page-faults PHIPMU_OUTPUT=regions.csv \
		mpirun.mpich -n 3 env LD_PRELOAD="$FAKE" "$SUITE/tools/results/programs/ranks"
	expect_equal "$(echo regions*)" 'regions-1.csv regions-2.csv regions.csv'
	expect_match "$(phipmu report regions*)" "^# slowest in step: rank 1 on $(uname -n), "
	phipmu report --format json regions* >merged
	expect_equal "$(merged calls sum max_rank) $(merged page-faults sum)" '6 2 60'
}

slurms_variables_do_the_same() {
	knl_with_counts 1000
	for rank in 0 1 2 3; do
		SLURM_PROCID=$rank SLURM_LOCALID=$((rank % 2)) faked stat -g branch,mem -f csv -o %r.csv -- true
	done
	cat ./?.csv | sed 's/$/\r/' >joined
	phipmu report --format json joined >merged
	expect_equal "$(merged branches ranks) $(merged ddr_read ranks)" '4 2'
}

intervals_add_up_and_a_mean_of_ratios_is_an_estimate() {
	cat >run.csv <<-'EOF'
		Time, Seconds, Metric,box,value,unit,per_second,scaled,counted,memory_mode,user_only,name
		1,1,bytes,total,100,bytes,100,0,1,,0,
		1,1,rate,total,0.2,ratio,,0,1,,0,
		1,1,never,total,,events,,0,0,,0,
		 ,,

		4,3,bytes,total,500,bytes,166,0,1,,0,
		4,3,rate,total,0.6,ratio,,0,1,,0,
		4,3,never,total,,events,,0,0,,0,
	EOF
	phipmu report --format json run.csv >merged
	expect_equal "$(merged bytes sum per_second) $(merged rate mean kind) $(merged never ranks sum mean)" \
		'600 150 0.5 estimate 0 null null'
}

two_runs_are_compared() {
	knl_with_counts 1000
	faked stat -g branch -f json -o before -- true
	knl_with_counts 250
	faked stat -g branch,mem -f csv -o after -- true
	phipmu report --compare before after --format json >merged
	expect_equal "$(merged branches before after change percent)" '1000 250 -750 -75'
	expect_equal "$(merged ddr_read before after change)" "null $((6 * 400 * 64)) null"
	expect_equal "$(phipmu report --compare before after --limit 2 | wc -l)" 4
	expect_status 2 phipmu report --compare before
}

a_name_stays_text() {
	printf '%s\n' 'region,thread,calls,seconds,metric,value,unit' \
		"\"'=1+1,\"\"x\"\"$(printf '\033')\",all,1,1,m,5,events" >run.csv
	expect_match "$(phipmu report --format csv run.csv)" "^\"'=1\\+1,\"\"x\"\"."
	expect_match "$(phipmu report run.csv)" '^=1\+1,"x"\? '
}

what_is_no_result_is_refused() {
	knl_with_counts 1000
	faked stat -g branch -f json -o whole -- true
	faked stat -g branch -o table -- true
	head -c 200 whole >short
	: >empty
	echo '{"format": "phipmu-regions", "version": 2, "regions": []}' >newer
	printf 'time,seconds,metric,value,unit\n1,1,a,12x,events\n' >word
	echo 'time;seconds;metric' >german
	for case in 'german:no commas' 'table:--format json or csv' 'short:record 1 is cut off' 'empty:is empty' \
		'newer:newer phipmu' 'word:row 2' 'nosuch:No such file'; do
		expect_status 1 phipmu report whole "${case%%:*}"
		expect_match "$output" "^phipmu report: .*${case%%:*}.*${case#*:}"
	done
}

# It listens on a port of the loopback address that the kernel picks.
node_exporter_serves_our_file() {
	knl_with_counts 1000
	faked stat -g branch,mem -f prometheus -o phipmu.prom -- true
	"$("$PHIVM_BUILD" node-exporter)" --collector.disable-defaults --collector.textfile \
		--collector.textfile.directory=. --web.listen-address=127.0.0.1:0 2>log &
	trap 'kill $!' EXIT
	wait_until grep -q 'Listening on' log
	printf 'GET /metrics HTTP/1.0\r\n\r\n' |
		socat -t 60 - "TCP:$(sed -n '/Listening on/ s/.*address=\(127[0-9.:]*\).*/\1/p' log),shut-none" >served
	expect_match "$(cat served)" '^node_textfile_scrape_error 0$'
	expect_match "$(cat served)" '^phipmu_branch_miss_rate[a-z_]*(\{.*\})? 0\.05$'
	expect_equal "$(grep -c '^phipmu_' served)" "$(grep -c '^phipmu_' phipmu.prom)"
}

run_tests ten_thousand_ranks_take_no_more_memory_than_their_names \
	under_mpirun_each_rank_has_a_file_and_one_the_uncore under_mpirun_regions_name_the_slowest_rank \
	slurms_variables_do_the_same intervals_add_up_and_a_mean_of_ratios_is_an_estimate \
	two_runs_are_compared a_name_stays_text what_is_no_result_is_refused node_exporter_serves_our_file
