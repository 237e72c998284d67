#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# doctor fails a pasted command just if the real perf and the kernel do not count all of it.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

# Braces and stars in the commands are perf's.
set -f
WORK='workload loop 300000'
OFFCORE=cpu/event=0xb7,umask=1,offcore_rsp

# expect_agreement RUNNER: of the commands on standard input, each run by sh -c or as-user.
expect_agreement() {
	chmod 777 .
	sed "s/^/perf /; s/\$/ -- $WORK/" >commands
	$1 "cd $PWD && cat commands | LD_PRELOAD=$TEST_DIR/programs/many-mains.so perf"
	number=0 wrong=0 failing=0
	while read -r command; do
		number=$((number + 1)) expected=0 actual=0
		[ "$(cat $number.status)" = 0 ] && ! grep -q '<not ' $number.out || expected=1
		$1 "set -f; phipmu doctor $(echo "$command" | sed "s/[^ ]*/'&'/g")" >verdict || actual=$?
		failing=$((failing + expected))
		[ $actual != $expected ] || continue
		wrong=$((wrong + 1))
		echo "doctor's status is $actual for: $command"
		grep -v '^$' $number.out | head -n 8
		grep -v '^ok' verdict || true
	done <commands
	echo "$number commands, of which perf fails $failing"
	expect_equal $wrong 0
	expect_between $failing 1 $((number - 1))
}

agrees_on_counting() {
	need_model
	expect_agreement 'sh -c' <<-END
	stat -e cycles:D,duration_time,cs,cpu/config=0x1000000c4/H
	stat -e cycles:pp
	stat -e branches:D,branch-misses:D,cache-misses:D
	stat -e {branches,branch-misses:D}
	stat -e {cycles,instructions,branches,branch-misses}:uD
	stat -e {branches,branch-misses,cache-misses}
	stat -g -e branches,branch-misses,cache-misses
	stat -e {$OFFCORE=0x4000000001/,$OFFCORE=0x4000000002/}
	stat -e cpu/event=0xb7,umask=3,offcore_rsp=0x18000/
	stat -C 1 -A -x , -e branches,uncore_imc_0/cas_count_read/
	stat -C 7 -e branches
	stat --per-core -e branches
	stat -e uncore_imc_0/config=0x103,config1=1/
	stat -e branches,uncore_imc_0/cas_count_read/
	stat -a -e {cas_count_read,cas_count_write},{branches,rpq_inserts}
	stat -a -e {uncore_imc/cas_count_read/,uncore_imc/cas_count_write/}
	stat -a -e {uncore_cha_0/event=0x11,umask=1/,uncore_cha_0/event=0x1f,thresh=1/}
	stat -a -e uncore_cha_0/event=0x11,umask=1/,uncore_cha_0/event=0x1f,thresh=1/
	stat -a --all-user -e uncore_imc_0/cas_count_read/
	END
}

agrees_on_sampling() {
	need_model
	expect_agreement 'sh -c' <<-END
	record -B --no-bpf-event -g -d -c 10007 -j any_call,u -e branches:upp,r10c2:uP
	record -B --no-bpf-event -e r10c2:p
	record -B --no-bpf-event --call-graph lbr -e cycles
	record -B --no-bpf-event -b -e cpu-clock
	record -B --no-bpf-event -a -e uncore_imc_0/cas_count_read/
	END
}

agrees_without_privilege() {
	need_model
	with_setting $PARANOID 2
	expect_agreement as-user <<-END
	stat -e cycles:uk,branches
	stat -e cycles:k
	stat -a -e cycles
	stat -e cpu/event=0x3c,any/
	stat -p 1 -e cycles
	END
}

run_tests agrees_on_counting agrees_on_sampling agrees_without_privilege
