#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# phipmu capture, as a user types it.
. "$(dirname "$0")/../../harness/lib/tap.sh"

OCCUPANCY=uncore_cha/event=0x11,umask=0x1/

need_capture() {
	need_knl
	command -v phipmu >/dev/null || skip "needs phipmu"
}

capture() {
	phipmu capture -e $OCCUPANCY --period 100us --duration 10ms -o out "$@"
}

all_chas_at_a_microsecond() {
	need_capture
	phipmu capture -e $OCCUPANCY --period 1us --duration 10ms -o out
	report=$(phipmu report out)
	expect_match "$report" 'period of 1000 ns'
	expect_match "$report" 'period \(ns\) +jitter \(ns\) +gaps'
	expect_equal "$(echo "$report" | grep -c '^uncore_cha_')" 38
}

bursts_on_one_cha_show_as_just_that() {
	need_capture
	need_model
	predicted=$(capture --duration 600ms --period 1ms --delay 50ms -- "$TEST_DIR/bursts" 20 out)
	hammered=$(phipmu report out | grep ^uncore | sort -n -k 3 | tail -n 1 | cut -d ' ' -f 1)
	[ ! -e /proc/self/pagemap ] || expect_equal "$hammered" "$predicted"
	phipmu report --format csv out | awk -F, -v hammered="$hammered" '
		NR == 1 { next }
		{ sub(/,"[^"]*"$/, "") }
		$5 != hammered { others[$5] += $NF; next }
		{ total += $NF; if ($NF > 2000) busy++; else if ($NF < 200) quiet++ }
		END {
			for (box in others)
				if (others[box] > total / 20)
					exit 1
			exit busy < 2 || quiet < 2
		}' || fail "$hammered does not stand out: $(phipmu report out)"
}

boxes_are_shared_out_among_the_cpus() {
	need_capture
	capture --duration 300ms --period 10ms --boxes '3, 7-8' --cpus 1,0
	expect_equal "$(phipmu report --format csv out | cut -d, -f4,5 | sort -u | xargs)" \
		'0,uncore_cha_7 0,uncore_cha_8 1,uncore_cha_3 cpu,pmu'
}

takes_events_by_name_and_passes_the_status_on() {
	need_capture
	expect_status 7 phipmu capture -e unc_e_rpq_inserts,UNC_M_CAS_COUNT.RD \
		--period '0.1 MS' --duration 1ms -o out -- sh -c 'exit 7'
	expect_equal "$(phipmu report out | grep -c '^uncore_edc_eclk_')" 8
	expect_equal "$(phipmu report out | grep -c '^uncore_imc_.* UNC_M_CAS_COUNT.RD$')" 6
}

a_pipe_gets_the_capture_and_nothing_else() {
	need_capture
	phipmu capture -e cha_0/event=0,name=ticks/ --period 100us --duration 1ms -o /dev/stdout \
		-- echo hello | cat >out
	expect_match "$(phipmu report out)" '^uncore_cha_0 .* ticks$'
}

a_failure_ends_the_command() {
	need_capture
	expect_status 1 capture --boxes 0 --delay 1s -o /dev/full -- sh -c 'echo $$ >pid; exec sleep 100 >&- 2>&-'
	[ ! -e "/proc/$(cat pid)" ] || fail "the command was left running"
}

# Only one counter of a CHA counts its occupancy, so this fails while a capture has that.
expect_counter_free() {
	capture --boxes 0 -o next
}

# signal_during_capture SIGNAL STATUS
# The command sends it, once the polling thread has spent five ticks in the driver.
signal_during_capture() {
	echo old >out
	expect_status "$2" capture --boxes 0 --duration 10s -- sh -c '
		trap "" HUP INT TERM
		until awk "\$1 != $PPID && \$15 >= 5" /proc/$PPID/task/*/stat | grep -q .; do
			sleep 0.05
		done
		kill -$0 $PPID' "$1"
}

an_interrupt_keeps_the_records_so_far() {
	need_capture
	for signal in INT TERM; do
		signal_during_capture $signal 1
		expect_equal "$(ls)" out
		expect_match "$(phipmu report out)" '^ *[0-9]+ +[0-9]+( +[0-9.]+){6} +interrupted$'
	done
	expect_counter_free
}

a_kill_leaves_the_old_file_and_nothing_else() {
	need_capture
	signal_during_capture KILL 137
	expect_equal "$(ls)/$(cat out)" out/old
	expect_counter_free
}

# With this second event the header alone fills a page, however few records there are.
INSERTS=uncore_cha/event=0x13,umask=0x1/

# signal_during_saving NUMBER STATUS
signal_during_saving() {
	echo old >out
	expect_status "$2" "$TEST_DIR/signal-at-write" "$1" \
		phipmu capture -e $OCCUPANCY -e $INSERTS --period 100us --duration 1ms -o out
}

an_interrupt_lets_the_saving_finish() {
	need_capture
	signal_during_saving 15 0
	expect_equal "$(ls)" out
	expect_match "$(phipmu report out)" 'complete$'
}

a_kill_during_saving_leaves_the_old_file_and_no_other_capture() {
	need_capture
	signal_during_saving 9 137
	expect_equal "$(cat out)" old
	expect_status 1 phipmu report out.*
	expect_match "$output" 'is cut off'
	expect_counter_free
}

a_full_disk_leaves_the_old_file_and_nothing_else() {
	need_capture
	mkdir small
	mount -t tmpfs -o size=8k tmpfs small
	trap 'umount small' EXIT
	echo old >small/out
	ln -s small/out link
	for name in small/out link; do
		expect_status 1 capture -e $INSERTS -o $name
		expect_match "$output" 'No space left'
		expect_equal "$(ls small)/$(cat small/out)" out/old
	done
	expect_counter_free
}

a_file_size_limit_leaves_the_old_file_and_nothing_else() {
	need_capture
	echo old >out
	ulimit -f 2
	expect_status 1 capture
	expect_match "$output" 'File too large'
	expect_equal "$(ls)/$(cat out)" out/old
}

# refused STATUS MESSAGE OPTION...
refused() {
	status=$1 message=$2
	shift 2
	expect_status "$status" capture "$@"
	expect_match "$output" "$message"
	expect_equal "$(ls)" ""
}

bad_requests_are_refused_by_name() {
	need_capture
	refused 2 'in ns, us, ms or s' --period 1
	refused 2 'from 10ns to 10ms' --period 1s
	refused 2 'to 10s' --duration 11s
	refused 2 'the limit is 1024' --period 100ns --duration 1s
	refused 2 'boxes 0 to 37' --boxes 38
	refused 2 'CPU 999 is not online' --cpus 999
	refused 2 'core event' -e cycles
	refused 2 'needs a group' -e cha/event=0x1f/
	refused 1 'uncore_cha_0 has no counter free.*2 events of this capture can use only counter 0$' \
		-e $OCCUPANCY
	refused 1 '5 events of this capture can use only counters 0, 1, 2 and 3$' \
		-e cha/event=1/,cha/event=2/,cha/event=3/,cha/event=4/
	refused 2 'are all needed' -o ''
	refused 1 'cannot write absent/out' -o absent/out -- touch ran
	refused 1 'cannot write absent/' -o absent/ -- touch ran
	refused 127 'cannot run absent' -- absent
}

needs_root() {
	need_capture
	expect_status 1 as-user \
		"phipmu capture -e $OCCUPANCY --period 1us --duration 1ms -o /tmp/out"
	expect_match "$output" 'needs root'
}

run_tests \
	all_chas_at_a_microsecond \
	bursts_on_one_cha_show_as_just_that \
	boxes_are_shared_out_among_the_cpus \
	takes_events_by_name_and_passes_the_status_on \
	a_pipe_gets_the_capture_and_nothing_else \
	a_failure_ends_the_command \
	an_interrupt_keeps_the_records_so_far \
	a_kill_leaves_the_old_file_and_nothing_else \
	an_interrupt_lets_the_saving_finish \
	a_kill_during_saving_leaves_the_old_file_and_no_other_capture \
	a_full_disk_leaves_the_old_file_and_nothing_else \
	a_file_size_limit_leaves_the_old_file_and_nothing_else \
	bad_requests_are_refused_by_name \
	needs_root
