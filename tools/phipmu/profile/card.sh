# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# The card's side of "phipmu profile". The tool carries this text, sends it to
# a shell on the card and calls the functions. When that shell's input ends,
# for whatever reason, it takes everything of ours off the card.

reply() {
	printf 'phipmu-reply %s\n' "$*"
}

refuse() {
	printf 'phipmu profile: %s\n' "$*" >&2
	exit 1
}

signal_recording() {
	# After ":", a failed redirection would end the shell.
	true >"$workspace/stop"
	[ ! -s "$workspace/group" ] || kill "-$1" "-$(cat "$workspace/group")" 2>/dev/null
}

clean_up() {
	trap '' HUP PIPE TERM
	signal_recording KILL
	rm -rf "$workspace"
	kill $! 2>/dev/null
	reply closed
}

# The server notices a dead network only when it has something to send.
keep_alive() {
	trap 'kill $!; exit' TERM
	while [ -d "$workspace" ]; do
		sleep 60 &
		wait
		echo
	done
}

# check_card HOST PERF SCOPE
check_card() {
	"$2" --version >/dev/null 2>&1 ||
		refuse "'$2' does not run on $1. Install a k1om build of perf there, or name one" \
			"with --perf; \"Where the card's perf comes from\" in the manual has the steps"
	for tool in md5sum mktemp readlink tar; do
		command -v $tool >/dev/null || refuse "install $tool on $1; busybox has it"
	done
	paranoid=$(cat /proc/sys/kernel/perf_event_paranoid 2>/dev/null) ||
		refuse "the kernel of $1 has no perf events; build it with CONFIG_PERF_EVENTS"
	[ "$3" != card ] || [ "$paranoid" -le 0 ] || [ "$(id -u)" = 0 ] ||
		refuse "sampling all of $1 needs root, or kernel.perf_event_paranoid=0 there" \
			"(it is $paranoid)"
	reply "$(uname -m)"
}

# open_workspace FORMAT
open_workspace() {
	workspace=$(mktemp -d "${TMPDIR:-/tmp}/phipmu.XXXXXX") || exit
	trap clean_up EXIT
	trap exit HUP PIPE TERM
	mkdir "$workspace/bin" "$workspace/result" || exit
	printf '%s\n' "$1" "machine $(uname -m)" "release $(uname -r)" \
		>"$workspace/result/info.new" || exit
	keep_alive 2>/dev/null &
	reply "$workspace"
}

# look_for PROGRAM [MD5SUM]
look_for() {
	if file=$(command -v "$1") && [ ! -d "$file" ] &&
		{ [ $# = 1 ] || [ "$(md5sum <"$file" | cut -c 1-32)" = "$2" ]; }; then
		reply present
	else
		reply absent
	fi
}

# The recording has a session of its own, which brings it the user's streams.
# write_job SCRIPT...
write_job() {
	printf '%s\n' "$@" >"$workspace/job" || exit
	reply written
}

interrupt() {
	signal_recording INT
	reply interrupted
}

# save_tree FOLDER DESTINATION TEST: links cost no memory, and see a file completed.
# shellcheck disable=SC3013 # busybox, dash and bash all have -ef
save_tree() {
	for entry in "$1"/*; do
		saved=$2/${entry#"$images_root"/}
		if [ -L "$entry" ] || ! test "$3" "$entry" || [ "$entry" -ef "$saved" ]; then
			continue
		elif [ -d "$entry" ]; then
			save_tree "$entry" "$2" "$3"
		elif [ -f "$entry" ] && ! cmp -s "$entry" "$saved" && mkdir -p "${saved%/*}"; then
			# By another name, so that an image that vanishes now keeps its earlier copy.
			rm -f "$2.part"
			{ ln "$entry" "$2.part" || cp "$entry" "$2.part"; } && mv -f "$2.part" "$saved"
		fi
	done
}

# Runs on the host as well, where the runtime puts copies for tools.
# save_images DESTINATION TEST WHILE-PID
save_images() {
	images_root=/tmp/coi_procs
	while kill -0 "$3"; do
		save_tree $images_root "$1" "$2"
		sleep 0.1 || sleep 1
	done
} >/dev/null 2>&1

start_job() {
	# OpenSSH makes a session a process group; Dropbear does not.
	kill -0 "-$$" 2>/dev/null || exec setsid sh "$0"
	workspace=${0%/*}
	echo $$ >"$workspace/group" && [ ! -e "$workspace/stop" ] || exit
	trap : INT
	# perf opens a file for each event on each of some 240 CPUs.
	# shellcheck disable=SC3045
	ulimit -n "$(ulimit -H -n)" 2>/dev/null
}

# Old versions of perf hide the program's status, and always fill a cache in $HOME.
# OPTIONS and EXPORT are quoted for the shell.
# record PERF OPTIONS EXPORT COMMAND...
record() {
	perf=$1 options=$2
	shift 2
	printf '[record]\nbuild-id = no-cache\n' >"$workspace/.perfconfig"
	# shellcheck disable=SC2016
	set -- sh -c ': >"$1"; exec 2>&3 3>&-
		(HOME=$2; eval "$3"; shift 3; exec "$@"); echo $? >"$1"' \
		sh "$workspace/status" "$HOME" "$@"
	eval "set -- $options -- \"\$@\""
	HOME=$workspace "$perf" record -o "$workspace/result/perf.data" "$@" \
		3>&2 2>"$workspace/result/perf.log"
	# A program that ignored the interrupt would keep the session open.
	[ ! -e "$workspace/stop" ] || { trap '' TERM && kill -TERM "-$$"; }
}

# record_program DIRECTORY PERF OPTIONS EXPORT PROGRAM [ARGUMENT...]
record_program() {
	start_job
	[ ! -d "$1" ] || cd "$1" || :
	shift
	if program=$(readlink -f "$(command -v "$4")") && [ -f "$program" ] && [ -r "$program" ]; then
		mkdir -p "$workspace/result/files${program%/*}"
		ln -s "$program" "$workspace/result/files$program"
	fi
	record "$@"
}

# Until the session's input ends.
# record_offload PERF OPTIONS
record_offload() {
	start_job
	save_images "$workspace/result/images" -r $$ &
	record "$1" "$2" : sh -c 'echo phipmu-reply recording; exec cat'
	kill $! 2>/dev/null
}

# Replies with the program's exit status, which is empty if it was cut short.
# finish_recording HOST
finish_recording() {
	if [ ! -e "$workspace/status" ] || [ ! -s "$workspace/result/perf.data" ]; then
		[ ! -e "$workspace/stop" ] || refuse "interrupted before the recording began"
		cat "$workspace/result/perf.log" >&2
		refuse "perf could not record on $1. If it knows the event, \"dmesg | grep Perf\"" \
			"there tells whether the kernel has the driver"
	fi
	# To those who may not see them, all addresses read as 0.
	if head -n 100 /proc/kallsyms 2>/dev/null | grep -qv '^0* ' &&
		! cat /proc/kallsyms >"$workspace/result/kallsyms"; then
		# A part of it would give wrong names.
		rm -f "$workspace/result/kallsyms"
		echo "phipmu profile: no room on $1 for the kernel's symbols; a report needs vmlinux" >&2
	fi
	find "$workspace/result" -type l ! -exec test -e {} \; -exec rm {} \;
	reply "$(cat "$workspace/status")"
}
