#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Every name that Debian's LIKWID has for Knights Landing. It lists them only on that chip.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# Fixed counters have no code of their own, a request goes to the offcore MSR that can count it,
# and for the rest Intel's lists differ from LIKWID's.
OTHER_CODES='FIX|^OFFCORE_RESPONSE_0_(PARTIAL_WRITE|[A-Z]+_STRM)|^TOR_.*_(HIT|MISS),|^FAST_|_RING_IV_'

# Lines of "NAME, EVENT, UMASK, COUNTERS". GENERIC_EVENT takes its code from options.
list_names() {
	mkdir root
	dpkg --listfiles likwid lua5.3 | grep -E '^/usr/(s?bin/|lib/.*\.so|share/lua/)' |
		cut -c 2- | tar --create --directory=/ --no-recursion --files-from=- |
		tar --extract --directory=root
	# shellcheck disable=SC2016 # for the guest's shell
	"$PHIVM" --smp 1 --add root --add /bin/bash -- sh -c '
		cp -a /opt/root/usr /
		LD_LIBRARY_PATH=$(dirname /usr/lib/*/liblikwid.so) likwid-perfctr -M 0 -e' |
		grep -E '^[A-Za-z0-9_]+, 0x' | grep -v '^GENERIC_EVENT,'
}

each_resolves_to_likwids_code() {
	list_names >names
	expect_between "$(wc -l <names)" 670 9999
	cut -d, -f1 names | xargs phipmu explain --cpu knl --json >explained
	expect_equal "$(wc -l <explained)" "$(wc -l <names)"
	jq -r '.config // "sensor"' explained | paste -d, names - | grep -Ev "$OTHER_CODES|,sensor$" >both
	expect_between "$(wc -l <both)" 620 9999
	while IFS=, read -r name event umask rest; do
		expect_equal "$name $((${rest##*,} & 0xffff))" "$name $((event | umask << 8))"
	done <both
}

run_tests each_resolves_to_likwids_code
