#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Where each kind of anchor puts a hook in the files of data/.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

# expect_places FILE: each input line is the line number that the hook gets, and an anchor.
expect_places() {
	while read -r line anchor; do
		hook "$1" "$anchor" HOOK | write_patch 0100-hook
		series sync "$tree"
		expect_equal "$anchor: $(grep -nx HOOK "$tree/$1")" "$anchor: $line:HOOK"
	done
}

# expect_no_place ANCHOR REGEX
expect_no_place() {
	hook core.c "$1" HOOK | write_patch 0100-hook
	expect_refusal "0100-hook.patch.*core.c.*$2" apply "$tree"
}

finds_definitions_and_not_prototypes_or_comments() {
	make_toys
	expect_places core.c <<-END
		1 start of file
		89 end of file
		5 after includes
		34 before pmu_init
		82 after pmu_init
		82 before depth
		32 after LIMIT
		33 after type_init in file
		10 after pmu_init static !__init in file
		86 start of toy_open
	END
}

finds_members_and_initialisers() {
	make_toys
	expect_places core.c <<-END
		13 start of pmu_ops
		14 after enable in struct pmu_ops
		17 after raw in pmu_ops
		23 after counters in toy_ops
		23 end of toy_ops
		27 before branches in rows
	END
}

finds_statements() {
	make_toys
	expect_places core.c <<-END
		41 top of pmu_init
		46 start of pmu_init
		80 end of pmu_init
		79 before last return in pmu_init
		49 after if !model !wide !odd cpu in pmu_init
		51 after for_each_cpu in pmu_init
		63 after switch model in pmu_init
		53 before case 14 in pmu_init
		56 after case 15 in pmu_init
		57 before default in switch model in pmu_init
		60 after default in switch version in pmu_init
		75 after if wide in pmu_init
		72 end of if odd in pmu_init
		74 after give_up in pmu_init
		78 after do in pmu_init
		88 after call in toy_open
		87 before line second_argument in toy_open
	END
}

takes_the_first_alternative_that_exists() {
	make_toys
	expect_places core.c <<-END
		53 before case 87 in pmu_init | before case 14 in pmu_init | end of file
	END
}

finds_places_in_build_files() {
	make_toys
	expect_places Kbuild <<-END
		4 after core.o
		5 before last.o
		3 after line core.o
	END
	expect_places Kconfig <<-END
		8 after config TOY
		10 before endmenu
	END
	expect_places meson.build <<-END
		6 after b.c
		5 after line b.c
	END
}

refuses_a_missing_place() {
	make_toys
	expect_no_place 'before decoy' 'no such place'
	expect_no_place 'before decoy in pmu_init' 'no such place'
	expect_no_place 'before widen in toy_open' 'no such place'
}

refuses_an_ambiguous_place() {
	make_toys
	expect_no_place 'before return in pmu_init' 'ambiguous.* lines 48, 79$'
	expect_no_place 'before return in pmu_init | end of file' ambiguous
}

refuses_to_change_what_a_condition_governs() {
	make_toys
	expect_no_place 'before ENODEV in pmu_init' 'line 48 .* without braces'
	expect_no_place 'after wake in pmu_init' 'line 50 .* without braces'
	expect_no_place 'before if odd in pmu_init' 'line 70 .* without braces'
}

refuses_a_place_inside_a_line() {
	make_toys
	expect_no_place 'after left in pmu_init' 'line 78 has other code'
	expect_no_place 'before right in pmu_init' 'line 78 has other code'
}

refuses_a_file_that_it_cannot_follow() {
	make_toys
	echo '}' >>"$tree/core.c"
	expect_no_place 'end of pmu_init' 'do not balance'
}

run_tests finds_definitions_and_not_prototypes_or_comments finds_members_and_initialisers \
	finds_statements takes_the_first_alternative_that_exists finds_places_in_build_files \
	refuses_a_missing_place refuses_an_ambiguous_place \
	refuses_to_change_what_a_condition_governs refuses_a_place_inside_a_line \
	refuses_a_file_that_it_cannot_follow
