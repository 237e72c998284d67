#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154
#
# stat on a made-up machine: what becomes of its output, and of its command.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

FAKE=$SUITE/tools/phipmu/programs/fake-perf.so
# A wrapper script and its program, which leave their IDs in a file.
WRAPPER='sleep 60 & echo $$ $! >pids.new; mv pids.new pids; wait'

machine() {
	made_up_cpu 6 87 0-1
	counts $TYPE_HARDWARE 1 0 500
	mkdir here
	cd here || exit
}

count() {
	faked stat -e instructions "$@"
}

# Unlike a function, this leaves the tool's own ID in $!.
start() {
	LD_PRELOAD=$FAKE phipmu stat -e instructions "$@" &
}

is_gone() {
	! grep -qs '^State:[^Z]*$' "/proc/$1/status"
}

# expect_gone PID...: one that stays is ended, so that a failure leaves nothing running.
expect_gone() {
	for pid; do
		for _ in $(seq 300); do
			! is_gone "$pid" || break
			sleep 0.1
		done
		is_gone "$pid" || { kill -KILL "$@"; fail "$pid was left running"; }
	done
}

expect_command_gone() {
	read -r wrapper program <pids
	expect_gone "$wrapper" "$program"
}

# expect_end STATUS, of what was started last
expect_end() {
	expect_gone $!
	status=0
	wait $! || status=$?
	expect_equal $status "$1"
}

a_command_that_cannot_run_leaves_the_old_file() {
	machine
	echo old >old.csv
	for format in table csv json prometheus; do
		expect_status 127 count -f $format -o old.csv -- ./nosuch
		expect_status 127 count -f $format -o new.csv -- ./nosuch
		expect_equal "$(ls)/$(cat old.csv)" old.csv/old
	done
}

the_command_can_read_the_old_file() {
	machine
	echo old >out
	expect_equal "$(count -f csv -o out -- cat out)" old
	expect_equal "$(value out instructions)" 500
}

a_dangling_link_gets_its_file_only_with_a_result() {
	machine
	mkdir links files
	ln -s ../files/out links/out
	for format in csv prometheus; do
		expect_status 127 count -f $format -o links/out -- ./nosuch
		expect_equal "$(ls files)" ""
		(umask 027 && count -f $format -o links/out -- true)
		expect_equal "$(readlink links/out) $(stat -c %a files/*)" '../files/out 640'
		rm files/out
	done
}

what_cannot_be_written_is_refused_before_the_command_runs() {
	machine
	ln -s loop loop
	ln -s absent/out dangling
	for case in 'loop:Too many levels' 'dangling:No such file' '.:Is a directory' \
		'/dev/fd/9:Bad file' '/dev/stdin:Bad file'; do
		expect_status 1 count -o "${case%:*}" -- touch ran </dev/null
		expect_match "$output" "cannot write ${case%:*}: ${case#*:}"
	done
	expect_equal "$(echo ./*)" './dangling ./loop'
}

the_longest_name_can_be_written() {
	machine
	count -f prometheus -o "$(printf %0255d 0)" -- true
	expect_match "$(cat 0*)" '^phipmu_events.* 500$'
}

a_descriptor_is_added_to() {
	machine
	echo earlier >log
	count -f csv -o /dev/stderr -- true 2>>log
	expect_equal "$(cut -d, -f1 log | head -n 2 | xargs)" 'earlier time'
}

# limited BYTES ARGUMENT...
limited() {
	bytes=$1
	shift
	LD_PRELOAD=$FAKE prlimit --fsize="$bytes" phipmu stat -e instructions "$@"
}

a_file_size_limit_leaves_the_old_file_and_nothing_else() {
	machine
	echo old >out
	for format in csv prometheus; do
		expect_status 1 limited 50 -f $format -o out -- true
		expect_match "$output" 'cannot write out: File too large'
		expect_equal "$(ls)/$(cat out)" out/old
	done
	# The command still gets the signal.
	expect_status 153 limited 50 -o /dev/null -- sh -c 'exec head -c 99 /dev/zero >big'
}

a_file_that_runs_full_keeps_its_whole_reports() {
	machine
	expect_status 1 limited 400 -f csv -I 10 -o out
	expect_match "$output" 'File too large'
	expect_equal "$(awk -F, '{ print NF }' out | uniq) $(tail -c 1 out | wc -l)" '16 1'
	expect_equal "$(value out instructions | xargs)" '1000 1000 1000'
}

a_fifo_gets_the_report_once() {
	machine
	mkfifo fifo
	for format in csv prometheus; do
		start -f $format -o fifo -- true
		expect_equal "$(grep -Ec '(total,| )500(,|$)' fifo)" 1
		expect_end 0
	done
	[ -p fifo ]
}

sigterm_ends_it_while_a_fifo_has_no_reader() {
	machine
	mkfifo fifo
	start -I 10 -f prometheus -o fifo -- sh -c "$WRAPPER" 2>messages
	(wait_until test -e pids) || { kill -KILL $!; fail "the command did not start"; }
	sleep 0.2
	kill $!
	expect_end 143
	expect_match "$(cat messages)" 'nothing was reading fifo'
	expect_command_gone
}

sigterm_ends_it_while_its_reader_sleeps() {
	machine
	mkfifo fifo
	exec 3<>fifo
	start -I 10 -- sh -c 'echo $$ $$ >pids; exec yes' >fifo 2>&1 3>&-
	wait_until test -s pids
	sleep 0.2
	kill $!
	expect_end 143
	expect_command_gone
}

a_failure_ends_the_command_and_what_it_started() {
	machine
	mkdir folder
	start -I 50 -f prometheus -o folder/out -- sh -c "trap '' TERM; $WRAPPER" 2>messages
	wait_until test -e pids
	mv folder moved
	expect_end 1
	expect_match "$(cat messages)" 'cannot write folder/out'
	expect_command_gone
}

a_reader_that_has_had_enough_ends_the_command() {
	machine
	mkfifo fifo
	wait_until test -e pids <fifo &
	start -I 50 -f csv -- sh -c "$WRAPPER" >fifo 2>messages
	expect_end 141
	expect_equal "$(cat messages)" ""
	expect_command_gone
}

a_kill_ends_the_command() {
	machine
	start -- sh -c 'echo $$ $$ >pids; exec sleep 60'
	wait_until test -s pids
	kill -KILL $!
	expect_command_gone
}

only_the_report_is_on_standard_output() {
	machine
	count -f csv -- echo hello >out 2>messages
	expect_equal "$(awk -F, '{ print NF }' out | xargs)/$(cat messages)" '16 16/hello'
	expect_equal "$(count --json -o /dev/stdout -- echo hello 2>messages | jq .metrics[0].value)" 500
	expect_no_match "$(count -f prometheus -- echo hello 2>messages)" hello
	expect_equal "$(count -f csv -o out -- echo hello)" hello
	expect_match "$(count -- echo hello)" '^hello$'
}

a_prometheus_file_tells_its_age_and_the_end() {
	machine
	before=$(date +%s)
	count -I 20 -f prometheus -o out -- sh -c 'until cp out early; do sleep 0.05; done 2>&-'
	expect_match "$(cat early)" '^phipmu_running\{group="events"\} 1$'
	expect_match "$(cat out)" '^phipmu_running\{group="events"\} 0$'
	expect_between "$(awk '/^phipmu_report_timestamp_seconds/ { print $2 }' out)" \
		"$before" $(($(date +%s) + 1))
}

run_tests a_command_that_cannot_run_leaves_the_old_file the_command_can_read_the_old_file \
	a_dangling_link_gets_its_file_only_with_a_result \
	what_cannot_be_written_is_refused_before_the_command_runs the_longest_name_can_be_written \
	a_descriptor_is_added_to a_file_size_limit_leaves_the_old_file_and_nothing_else \
	a_file_that_runs_full_keeps_its_whole_reports a_fifo_gets_the_report_once \
	sigterm_ends_it_while_a_fifo_has_no_reader sigterm_ends_it_while_its_reader_sleeps \
	a_failure_ends_the_command_and_what_it_started a_reader_that_has_had_enough_ends_the_command \
	a_kill_ends_the_command only_the_report_is_on_standard_output \
	a_prometheus_file_tells_its_age_and_the_end
