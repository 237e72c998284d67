# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh

# count_of EVENT-PATTERN FILE, for the output of "perf stat -x ';'".
count_of() {
	awk -F';' -v event="$1" '$3 ~ event { print $1 }' "$2"
}

is_kernel_org_3_10() {
	case $(uname -r) in
	3.10.[1-9]*) ;;
	*) false ;;
	esac
}

# Debian's "perf stat" asks for a sample field that came with Linux 3.12.
need_perf_stat_on_knl() {
	need_knl
	need_perf
	! is_kernel_org_3_10 || skip "this perf is too new for this kernel"
}
