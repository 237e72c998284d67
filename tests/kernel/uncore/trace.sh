#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The driver's register accesses, alone and against intel_uncore's on the same kernel.

. "$(dirname "$0")/../../harness/lib/tap.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The marks that scenario.c sets.
IDLE=0x1 READ_CHA=0x2 READ_EDC=0x3 VISITOR=0x4 ALL_BOXES=0x5

# Beyond perf's list: each select field, the fixed counters, and the boxes without events.
mkdir "$work/input"
cat "$SUITE/kernel/uncore/perf-events.txt" - >"$work/input/events" <<-EOF
	uncore_cha_37 event=0x11,umask=1,thresh=0xff,edge,inv,qor fields
	uncore_edc_eclk_7 event=1,umask=1,thresh=0xff,edge,inv fields
	uncore_irp event=1,umask=2,thresh=0xff,edge,inv,qor fields
	uncore_pcu event=0x7e,use_occ_ctr,occ_sel=3,thresh=0x3f,edge,inv,tid_en fields
	uncore_pcu event=1,occ_invert,occ_edge_det fields
	uncore_ubox event=1,umask=2,thresh=0x1f,edge,inv,tid_en fields
	uncore_edc_eclk_7 0xff fixed
	uncore_edc_uclk_7 0xff fixed
	uncore_imc_5 0xff fixed
	uncore_imc_uclk_1 0xff fixed
	uncore_ubox 0xff fixed
EOF

# boot NAME PHIVM-OPTION...: leaves NAME.trace, with its mark before each line, and NAME.formats
boot() {
	name=$1
	shift
	[ ! -e "$work/$name.trace" ] || return 0
	"$PHIVM" --kernel "$PHIVM_KERNEL" --add "$SUITE/kernel/uncore/scenario" --add "$work/input" \
		--trace trace "$@" -- sh -c 'modprobe -q intel-uncore 2>/dev/null
		scenario costs && scenario events /opt/input/events &&
		cd /sys/bus/event_source/devices && grep . uncore_*/format/*' >"$work/$name.formats"
	awk -v mark=boot '$2 == "mark" { mark = $4; next } $5 ~ /\./ { print mark, $0 }' \
		trace >"$work/$name.trace"
}

trace_ours() {
	boot ours --strict
}

trace_both() {
	need own-knl-uncore
	trace_ours
	boot theirs --append phi_pmu=off
}

# accesses NAME MARK
accesses() {
	grep "^$2 " "$work/$1.trace" || true
}

# programmed NAME REGISTER-REGEX: "MARK BOX VALUE" for each nonzero write of an event
programmed() {
	awk -v register="$2" 'length($1) == 5 && $3 ~ /^wr/ && $5 != "0x0" && $6 ~ register {
		sub(/\..*/, "", $6); print $1, $6, $5 }' "$work/$1.trace"
}

booting_writes_nothing() {
	trace_ours
	expect_match "$(accesses ours boot)" ' rdmsr .* cha_37\.'
	expect_no_match "$(accesses ours boot)" ' wr'
}

idle_boxes_cost_no_access() {
	trace_ours
	expect_equal "$(accesses ours $IDLE)" ""
}

a_read_takes_one_msr_read_or_two_config_reads() {
	trace_ours
	expect_equal "$(accesses ours $READ_CHA | wc -l)" 100
	expect_equal "$(accesses ours $READ_EDC | wc -l)" 200
}

an_event_runs_on_while_another_comes_and_goes() {
	trace_ours
	expect_match "$(accesses ours $VISITOR)" ' wrmsr .* cha_0.select2'
	expect_no_match "$(accesses ours $VISITOR)" 'select3|control'
}

using_all_boxes_takes_fewer_accesses() {
	trace_both
	ours=$(accesses ours $ALL_BOXES | wc -l) theirs=$(accesses theirs $ALL_BOXES | wc -l)
	echo "$ours accesses against $theirs"
	# Documentation/benchmarks.rst accounts for each.
	expect_between "$ours" 66 540
	expect_between "$ours" 66 "$theirs"
	# The target is set against the default kernel. Others need fewer.
	[ "$PHIVM_KERNEL" != patched ] || expect_between "$ours" 66 $((theirs * 55 / 100))
}

every_format_field_of_intel_uncore_is_the_same() {
	trace_both
	expect_equal "$(cut -d/ -f1 "$work/theirs.formats" | sort -u | wc -l)" 66
	expect_equal "$(grep -vxFf "$work/ours.formats" "$work/theirs.formats")" ""
}

# To stop an event, intel_uncore writes its select again without the enable bit.
every_event_gets_the_same_select() {
	trace_both
	for name in ours theirs; do
		programmed $name 'select|fixed_control' | awk '!seen[$1]++' >$name.selects
	done
	expect_equal "$(wc -l <ours.selects)" "$(wc -l <"$work/input/events")"
	diff theirs.selects ours.selects
}

# The differences that Documentation/uncore.rst lists.
filters_differ_only_where_intel_uncore_is_wrong() {
	trace_both
	tor=$(grep -c '_tor_' "$work/input/events")
	lookups=$(grep -c '_sf_lookup' "$work/input/events")
	expect_equal "$(programmed theirs filter | cut -d' ' -f3 | sort | uniq -c | xargs)" \
		"$tor 0x22"
	expect_equal "$(programmed ours filter | cut -d' ' -f3 | sort | uniq -c | xargs)" \
		"$((tor + lookups)) 0x1c0000 $((tor + lookups)) 0x3b"
}

run_tests booting_writes_nothing idle_boxes_cost_no_access \
	a_read_takes_one_msr_read_or_two_config_reads \
	an_event_runs_on_while_another_comes_and_goes using_all_boxes_takes_fewer_accesses \
	every_format_field_of_intel_uncore_is_the_same every_event_gets_the_same_select \
	filters_differ_only_where_intel_uncore_is_wrong
