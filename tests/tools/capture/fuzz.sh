#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A short, seeded run of the fuzz target under ASan and UBSan. FUZZ_RUNS makes it longer.
. "$(dirname "$0")/../../harness/lib/tap.sh"

capture_parser_survives_fuzzing() {
	tool=$PROJECT/tools/phipmu lib=$PROJECT/tools/lib
	clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
		-iquote "$tool" -iquote "$lib" -iquote "$PROJECT/tools/libphipmu" -o fuzz \
		"$TEST_DIR/programs/fuzz-capture.c" "$tool"/common/formats/capture-file.c \
		"$tool"/report/capture/summary.c "$tool"/report/capture/print.c \
		"$tool"/common/output.c "$tool"/common/cli.c "$tool"/common/blocking.c \
		"$lib"/base/text.c "$lib"/base/csv.c -ljansson -lz
	mkdir corpus
	"$TEST_DIR/lib/made-up-capture" 5 >corpus/made-up
	"$TEST_DIR/lib/made-up-capture" 5 name >corpus/version-2
	cp "$TEST_DIR/data/version-1.capture" corpus
	./fuzz -seed=1 -runs="${FUZZ_RUNS:-30000}" -verbosity=0 corpus >/dev/null
}

run_tests capture_parser_survives_fuzzing
