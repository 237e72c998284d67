#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Where phipmu capture polls by default, on a machine with two cores or more.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# The CPUs of lists such as 0-3,8, one to a line.
expand() {
	tr , '\n' | awk -F- '{ for (cpu = $1; cpu <= $NF; cpu++) print cpu }'
}

core_of() {
	cat "/sys/devices/system/cpu/cpu$1/topology/thread_siblings_list"
}

# place CPUS: captures with that affinity. Sets $poller, and leaves the command's CPUs in a file.
place() {
	need_knl
	[ "$(core_of 0)" != "$(cat /sys/devices/system/cpu/online)" ] || skip "needs two cores"
	taskset -c "$1" phipmu capture -e uncore_cha_0/event=0/ --period 100us --duration 1ms -o out \
		-- sed -n 's/^Cpus_allowed_list:[[:space:]]*//p' /proc/self/status | expand >cpus
	poller=$(phipmu report --format json out | sed -n 's/.*"cpu": *\([0-9]*\).*/\1/p' | head -n 1)
	core_of "$poller" | expand >core
}

the_command_keeps_off_the_pollers_core() {
	online=$(cat /sys/devices/system/cpu/online)
	place "$online"
	expect_equal "$poller" "$(echo "$online" | expand | tail -n 1)"
	expect_equal "$(sort -n core cpus)" "$(echo "$online" | expand)"
}

the_poller_keeps_off_the_only_core_of_the_command() {
	own=$(core_of "$(expand </sys/devices/system/cpu/online | tail -n 1)")
	place "$own"
	expect_equal "$(cat cpus)" "$(echo "$own" | expand)"
	expect_equal "$(sort core cpus | uniq -d)" ""
}

run_tests the_command_keeps_off_the_pollers_core the_poller_keeps_off_the_only_core_of_the_command
