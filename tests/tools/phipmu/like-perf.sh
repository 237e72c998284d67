#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What the real perf makes of an event, on a made-up Knights Landing, is what we make of it.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

PROGRAMS=$SUITE/tools/phipmu/programs
SEED=2016

# The drivers' aliases, from their source: PMU NAME TERMS
driver_aliases() {
	awk -F'[][(),"\t ]+' '
		/^struct attribute \*phi_/ { pmu = $3; sub(/^.phi_/, "", pmu); sub(/_aliases/, "", pmu) }
		/^\tALIAS/ { print "uncore_" pmu, $3, "event=" $4 ",umask=" $5 }
	' "$PROJECT/drivers/perf/phi/aliases.c"
	sed -n 's/^	KNL_ALIAS(\([a-z0-9_]*\), "\(.*\)"),$/cpu \1 \2/p
		s/^	KNL_OFFCORE_ALIAS(\([a-z_]*\), \(.*\)),$/cpu offcore_response_\1 event=0xb7,umask=1,offcore_rsp=\2/p
	' "$PROJECT/arch/x86/events/phi/knl_events.c"
	printf 'cpu %s\n' 'cpu-cycles event=0x3c' 'instructions event=0xc0' \
		'branch-instructions event=0xc4' 'branch-misses event=0xc5'
}

# With two boxes of each kind, whose types differ in the last digit.
knl_for_perf() {
	made_up_cpu 6 87 0
	put sys/kernel/phi_uncore/abilities counter0-occupancy
	driver_aliases >aliases
	"$PROGRAMS/would-open" >fields
	(cd "$PHIPMU_SYSROOT" && mkdir -p $PMUS && cd $PMUS && awk '
		function put(path, text) { print text >path; close(path) }
		NR == FNR && !($1 in count) {
			count[$1] = $2 > 1 ? 2 : 1
			for (box = 0; box < count[$1]; box++) {
				name[$1, box] = pmu = $1 ($2 > 1 ? "_" box : "")
				system("mkdir -p " pmu "/format " pmu "/events")
				put(pmu "/type", $2 ? 10 * length(count) + box : 4)
				if ($2) put(pmu "/cpumask", 0)
				if ($1 == "uncore_imc") put(pmu "/alias", "uncore_imc_dclk_" box)
			}
		}
		{
			for (box = 0; box < count[$1]; box++)
				if (NR == FNR) put(name[$1, box] "/format/" $3, $4)
				else put(name[$1, box] "/events/" $2, $3)
		}' "$PHIPMU_SYSROOT/../fields" "$PHIPMU_SYSROOT/../aliases")
	mkdir -p "$PHIPMU_SYSROOT/sys/devices/system/cpu/cpu0/topology"
	put sys/devices/system/cpu/possible 0
	put sys/devices/system/cpu/present 0
	ln -s ../$PMUS/cpu "$PHIPMU_SYSROOT/sys/devices/cpu"
}

logged_perf() {
	: >log
	SYSFS_PATH=$PHIPMU_SYSROOT/sys PERF_CPUID=GenuineIntel-6-57-1 PERF_LOG=$PWD/log \
		LD_PRELOAD=$PROGRAMS/log-perf.so perf "$@"
}

# Less perf's own timers, and the names for which the manual says that we follow Intel.
names_that_perf_lists() {
	logged_perf list --raw-dump hw sw pmu | tr ' ' '\n' |
		grep -Ev '^$|_time$|^offcore_response(\.|$)|^cpu_clk_unhalted.ref$'
	awk '$1 != "cpu" { print $1 ($1 ~ /ubox|m2pcie/ ? "" : "_1") "/" $2 "/" }
		$1 == "cpu" { print "cpu/" $2 "/" }' aliases
	echo cs faults migrations cycles branches idle-cycles-backend | tr ' ' '\n'
}

# expect_same_as_perf FILE, which has an event or a group in each line
expect_same_as_perf() {
	logged_perf stat -C 0 -e "$(paste -sd, "$1")" -o report true 2>errors || fail "$(tail errors)"
	"$PROGRAMS/would-open" "$PHIPMU_SYSROOT" "$(paste -sd, "$1")" >ours
	[ "$(wc -l <log)" -ge "$(wc -l <"$1")" ] || fail "perf has opened too little"
	# perf goes through the boxes of a kind in the order of their folder.
	paste log ours | awk -F'\t' '{ theirs = $1; ours = $2
		sub(/^[0-9]+/, int($1 / 10) ? int($1 / 10) "x" : $1 + 0, theirs)
		sub(/^[0-9]+/, int($2 / 10) ? int($2 / 10) "x" : $2 + 0, ours)
		if (theirs != ours && wrong++ < 20) print $3 ": perf has " $1 ", and we " $2 }
		END { exit wrong > 0 }'
	expect_equal "$(cut -f1 ours | sort | cksum)" "$(sort log | cksum)"
	echo "$(wc -l <"$1") spellings made $(wc -l <log) events"
}

every_name_means_the_same() {
	knl_for_perf
	names_that_perf_lists | grep -Ev '^(fixed_)?clockticks$' >names
	[ "$(wc -l <names)" -gt 700 ] || fail "perf lists too little"
	expect_same_as_perf names
}

random_spellings_mean_the_same() {
	knl_for_perf
	alone=W
	logged_perf stat -C 0 -e cycles:W true 2>errors || alone=
	names_that_perf_lists | grep -Ev '^(fixed_)?clockticks$' |
		awk -v SEED=$SEED -v COUNT=1500 -v ALONE=$alone -f "$TEST_DIR/data/spell.awk" >spellings
	expect_same_as_perf spellings

	output=$(faked doctor perf stat -a -e "$(head -n 600 spellings | paste -sd,)") || true
	expect_match "$output" '^fail +event +the kernel refuses'
	expect_equal "$(echo "$output" | grep event-syntax)" ""
}

doctor_gives_perfs_spelling_of_what_perf_refuses() {
	knl_for_perf
	for typed in RxR_Occupancy.IRQ knl::UOPS_RETIRED:ALL 0x4300c4 offcore_rsp=0x18000 cycles:K \
		uops_retired.all:c=2 cpu/Event=0xc4/ UNHALTED_CORE_CYCLES l1_dcache_loads cycles:uu; do
		! logged_perf stat -C 0 -e $typed true 2>errors || fail "perf takes $typed"
		output=$(faked doctor perf stat -a -e $typed) || true
		expect_finding fail event-syntax 'but perf does not' use
		echo "$finding" | sed -n 's/.*fix: *use //p' >>fixes
	done
	expect_same_as_perf fixes
}

run_tests every_name_means_the_same random_spellings_mean_the_same \
	doctor_gives_perfs_spelling_of_what_perf_refuses
