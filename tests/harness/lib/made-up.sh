# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Made-up machines in the current directory, for phipmu on any host.

PMUS=sys/bus/event_source/devices
# shellcheck disable=SC2034 # for the tests
TYPE_HARDWARE=0 TYPE_SOFTWARE=1 TYPE_RAW=4
TYPE_CHA=100 TYPE_ECLK=200 TYPE_UCLK=300 TYPE_IMC=400

# put FILE TEXT
put() {
	mkdir -p "$PHIPMU_SYSROOT/${1%/*}"
	printf '%b\n' "$2" >"$PHIPMU_SYSROOT/$1"
}

# made_up_cpu FAMILY MODEL ONLINE-CPUS
made_up_cpu() {
	export PHIPMU_SYSROOT="$PWD/a machine [1]"
	rm -rf "$PHIPMU_SYSROOT"
	put proc/cpuinfo "processor\t: 0\ncpu family\t: $1\nmodel\t\t: $2\nmodel name\t: made up"
	put sys/devices/system/cpu/online "$3"
	put proc/sys/kernel/perf_event_paranoid 0
	put ./counts "$TYPE_SOFTWARE 0 0 1 100"
}

# boxes NAME COUNT FIRST-TYPE
boxes() {
	# shellcheck disable=SC2046 # the names hold no spaces
	(cd "$PHIPMU_SYSROOT" && mkdir -p $(seq -f "$PMUS/uncore_$1_%g" 0 $(($2 - 1))))
	for box in $(seq 0 $(($2 - 1))); do
		echo $(($3 + box)) >"$PHIPMU_SYSROOT/$PMUS/uncore_$1_$box/type"
		echo 0 >"$PHIPMU_SYSROOT/$PMUS/uncore_$1_$box/cpumask"
	done
}

made_up_knl() {
	made_up_cpu 6 87 0-271
	put proc/iomem 'c0000000-cfffffff : PCI MMCONFIG 0000 [bus 00-ff]'
	put sys/kernel/phi_uncore/abilities 'cha-filters counter0-occupancy'
	boxes cha 38 $TYPE_CHA
	boxes edc_eclk 8 $TYPE_ECLK
	boxes edc_uclk 8 $TYPE_UCLK
	boxes imc 6 $TYPE_IMC
}

made_up_knc() {
	made_up_cpu 11 1 0-243
}

# nodes CLUSTERS MCDRAM-GIB: DDR nodes with 272 CPUs in all, then any MCDRAM nodes.
nodes() {
	rm -rf "$PHIPMU_SYSROOT/sys/devices/system/node"
	for node in $(seq 0 $(($1 - 1))); do
		put "sys/devices/system/node/node$node/cpulist" \
			"$((node * 272 / $1))-$(((node + 1) * 272 / $1 - 1))"
		put "sys/devices/system/node/node$node/meminfo" \
			"Node $node MemTotal:       $((96 * 1048576 / $1)) kB"
		[ "$2" != 0 ] || continue
		put "sys/devices/system/node/node$((node + $1))/cpulist" ""
		put "sys/devices/system/node/node$((node + $1))/meminfo" \
			"\nNode $((node + $1)) MemTotal:       $(($2 * 1048576 / $1)) kB"
	done
}

# cores ABSENT-TILE...: four of them, as a 7250 has. CPUs n, n + 68 and so on share a core.
cores() {
	cpu=0 cpus=$PHIPMU_SYSROOT/sys/devices/system/cpu
	# shellcheck disable=SC2046 # numbers
	(cd "$cpus" && mkdir -p $(seq -f cpu%g/topology 0 271))
	for core in $(seq 0 75); do
		case " $* " in *" $((core / 2)) "*) continue ;; esac
		for thread in 0 68 136 204; do
			echo "$core" >"$cpus/cpu$((cpu + thread))/topology/core_id"
		done
		cpu=$((cpu + 1))
	done
}

# counts TYPE CONFIG CONFIG1 COUNT [PERCENT]: see fake-perf.c. The first line for an event wins.
counts() {
	echo "$1 $2 $3 $4 ${5-100}" >>"$PHIPMU_SYSROOT/counts"
}

# counts_in_boxes FIRST-TYPE BOXES CONFIG COUNT
counts_in_boxes() {
	for type in $(seq "$1" $(($1 + $2 - 1))); do
		counts "$type" "$3" 0 "$4"
	done
}

# phipmu with those counts.
faked() {
	LD_PRELOAD=$SUITE/tools/phipmu/programs/fake-perf.so phipmu "$@"
}
