#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What "make install" leaves, used as a packager and a programmer would.
. "$(dirname "$0")/../../harness/lib/tap.sh"

prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
examples=$prefix/share/doc/phipmu/examples

declared_calls() {
	grep -o 'phipmu_[a-z_]*(' "$prefix/include/phipmu.h" | tr -d '(' | sort -u
}

# Software events need no PMU, but the host may forbid them too.
expect_count_or_refusal() {
	output=$("$@" 2>&1) || true
	expect_match "$output" '[0-9] page-faults \(read\)|^all +step +6 |page-faults: (not permitted|this kernel)'
}

installs_outside_the_checkout() {
	make -s -C "$PROJECT" install O="$PWD/objects" PREFIX="$prefix" CFLAGS=-Werror
	expect_match "$("$prefix/bin/phipmu" explain RxR_Occupancy.IRQ)" 'event=0x11,umask=0x1/'
	expect_equal "phipmu $(pkg-config --modversion phipmu)" "$("$prefix/bin/phipmu" --version)"
	for file in libexec/phipmu/libphipmu-place.so lib/libphipmu-likwid.so include/phipmu.hpp \
		include/phipmu.f90 share/phipmu/groups/knl/mem.group; do
		[ -s "$prefix/$file" ] || fail "there is no $file"
	done
}

# shellcheck disable=SC2046 # the flags are words
builds_the_examples_through_pkg_config() {
	strict='-Wall -Wextra -Werror -pedantic'
	# shellcheck disable=SC2086
	{
		cc -std=c99 $strict "$examples/count.c" $(pkg-config --cflags --libs phipmu) -o shared
		cc -std=c99 $strict -static "$examples/count.c" \
			$(pkg-config --static --cflags --libs phipmu) -o static
		c++ -std=c++11 $strict -fopenmp -x c++ "$examples/regions.c" \
			$(pkg-config --cflags --libs phipmu) -o regions
	}
	expect_match "$(ldd shared)" "libphipmu.so.1 => $prefix/lib/"
	expect_count_or_refusal ./shared page-faults
	expect_count_or_refusal ./static page-faults
	expect_count_or_refusal env PHIPMU_EVENTS=page-faults OMP_NUM_THREADS=2 ./regions
}

exports_the_headers_calls_with_a_version_and_nothing_else() {
	nm -D --defined-only "$prefix/lib/libphipmu.so" | awk '$2 != "A" { print $3 }' | sort >exported
	expect_equal "$(cat exported)" \
		"$(declared_calls | sed 's/$/@@PHIPMU_1.0/; /_report_csv@/s/1\.0$/1.1/' | sort)"
}

has_a_man_page_for_every_call() {
	for call in $(declared_calls); do
		grep -q "^\.BI* .*$call(" "$prefix/share/man/man3/$call.3" || fail "no page for $call"
	done
	for page in "$prefix"/share/man/man?/*; do
		[ -L "$page" ] || expect_equal "$(groff -man -ww -z "$page" 2>&1)" ""
	done
}

run_tests installs_outside_the_checkout builds_the_examples_through_pkg_config \
	exports_the_headers_calls_with_a_version_and_nothing_else has_a_man_page_for_every_call
