#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The tool and the library, built for CentOS 7's glibc 2.17 and run under it.
# There is no libpfm4 here, which is like having one that knows no Knights Landing.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/toolchain.sh"

# What gcc 7.5 takes, and 4.8 does not.
AFTER_GCC_4_8='_Generic __auto_type _Atomic _Thread_local __builtin_add_overflow
	__builtin_sub_overflow __builtin_mul_overflow'
JANSSON_2_4='array array_append_new array_get array_insert_new array_size delete dumpf false integer
	integer_value loadf loads null number_value object object_get object_set_new pack real string
	string_value true unpack'

old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT

builds_without_a_warning() {
	need_toolchain centos-7
	# Jansson 2.4 lacks these two.
	printf '%s\n' '#include_next <jansson.h>' '#undef json_array_foreach' \
		'#undef JSON_REAL_PRECISION' >"$old/jansson.h"
	# shellcheck disable=SC2046,SC2086 # lists of words
	write_compiler "$old/cc" -isystem "$old" -isystem "$toolchain/include" -L"$toolchain/lib" \
		$(printf ' -D%s=not_in_gcc_4_8' $AFTER_GCC_4_8) -Wl,--disable-new-dtags \
		-Wl,--dynamic-linker="$sysroot/lib64/ld-linux-x86-64.so.2" \
		-Wl,-rpath,"$sysroot/lib64:$toolchain/lib"
	make -s -C "$PROJECT" install O="$PWD/objects" PREFIX="$old" CC="$old/cc" CFLAGS='-O1 -Werror'
	expect_match "$("$sysroot/lib64/ld-linux-x86-64.so.2" --list "$old/bin/phipmu")" \
		"libc.so.6 => $sysroot/"
}

# gcc 5 began to take a compound literal as the value of a static variable.
every_initializer_is_constant() {
	need_toolchain centos-7
	cd "$PROJECT/tools"
	# shellcheck disable=SC2046 # the names hold no spaces
	expect_status 0 "$old/cc" -fsyntax-only -Wpedantic -std=gnu99 -D_GNU_SOURCE -DVERSION='""' \
		-iquote lib -iquote phipmu -iquote libphipmu -Ilibphipmu \
		$(grep -rlE --include='*.c' '^static.*= *(\(|[A-Z])|^static.*= \{$' lib libphipmu phipmu survey)
	expect_no_match "$output" 'initializer element is not'
}

calls_only_what_jansson_2_4_has() {
	need_toolchain centos-7
	nm -D --undefined-only "$old/bin/phipmu" | sed -n 's/.* json_\([a-z_]*\).*/\1/p' | sort >called
	expect_match "$(cat called)" '^pack$'
	expect_equal "$(echo "$JANSSON_2_4" | xargs -n 1 | sort | comm -23 called -)" ''
	expect_no_match "$(grep -rh json_pack "$PROJECT/tools/phipmu")" 'json_pack\("[^"]*[#%+?*]'
}

the_library_links_through_pkg_config() {
	need_toolchain centos-7
	# shellcheck disable=SC2046 # the flags are words
	"$old/cc" -std=gnu99 -o count "$old/share/doc/phipmu/examples/count.c" \
		$(PKG_CONFIG_PATH=$old/lib/pkgconfig pkg-config --cflags --libs phipmu)
	expect_status 1 ./count no_such_thing
	expect_match "$output" "unknown event 'no_such_thing'"
}

passes_the_tests_of_stat_doctor_and_report() {
	need_toolchain centos-7
	mkdir -p suite/tools/phipmu/programs
	# It names no library, since this host's programs inherit it.
	"${tools}gcc" -std=gnu11 -D_GNU_SOURCE -shared -fPIC -nostdlib \
		-o suite/tools/phipmu/programs/fake-perf.so "$PROJECT/tests/tools/phipmu/programs/fake-perf.c"
	for script in phipmu/made-up.sh capture/report.sh profile/stored.sh; do
		expect_status 0 env PATH="$old/bin:$PATH" SUITE="$PWD/suite" "$PROJECT/tests/tools/$script"
		expect_no_match "$output" '^not ok|# SKIP'
	done
}

run_tests builds_without_a_warning every_initializer_is_constant calls_only_what_jansson_2_4_has \
	the_library_links_through_pkg_config passes_the_tests_of_stat_doctor_and_report
