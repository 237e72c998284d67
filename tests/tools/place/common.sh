# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
. "$TEST_DIR/../../harness/lib/phipmu.sh"

PATH=$TEST_DIR/programs:$PATH

# make_plan OPTION... -- COMMAND: leaves "plan", the report as CSV, and its "notes".
make_plan() {
	phipmu place -c 199 -f csv -o plan "$@" >report 2>notes || fail "$(cat notes)"
}

# apply [OPTION...] -- COMMAND: leaves what the program says of its "pages", and our "notes".
apply() {
	phipmu place --apply plan "$@" >pages 2>notes || fail "$(cat notes)"
}

# ranked ROW COLUMN
ranked() {
	awk -F, -v row="$1" -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
		NR == row + 1 { print $at[name] }' report
}

# on_node ARRAY [NODE]: the percent of its pages
on_node() {
	awk -v name="$1" -v node="${2-1}" '$1 == name { print $(node + 2) }' pages
}

# mcdram_share COMMAND...: of all reads, by the EDCs and the iMCs
mcdram_share() {
	phipmu stat -g mem -f csv -o traffic -- "$@" >pages 2>notes || fail "$(cat notes)"
	awk "BEGIN { printf \"%f\", $(value traffic mcdram_read) / ($(value traffic mcdram_read) + $(value traffic ddr_read)) }"
}

# leave_free MIB: of MCDRAM, until the test ends
leave_free() {
	mkfifo held
	arrays hold $(($(awk '/MemFree/ { print int($4 / 1024) }' /sys/devices/system/node/node1/meminfo) - $1)) >held &
	trap 'kill $!; wait' EXIT
	cat held
}
