#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A short, seeded run of the fuzz target under ASan and UBSan. FUZZ_RUNS makes it longer.
. "$(dirname "$0")/../../harness/lib/tap.sh"

event_parser_survives_fuzzing() {
	lib=$PROJECT/tools/lib
	clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
		-DHAVE_LIBPFM -iquote "$lib" -o fuzz "$TEST_DIR/programs/fuzz-event.c" \
		"$lib"/base/*.c "$lib"/topology/*.c "$lib"/events/*/*.c -lpfm
	mkdir corpus
	for event in '{cycles:upp,r10cb:k}:u' 'knl_unc_cha3::RxR_Occupancy.IRQ:t=2:e' 'offcore_rsp=0x18000' \
		'cpu/config=0x004301b7,config1=0x3F80608000,name=x/uk' 'knc::DATA_READ:c=2:i:u=0' \
		'OFFCORE_RESPONSE_1:DMND_RFO:0x3000' 'EDC_ACCESS.HIT_CLEAN.HIT_DIRTY' \
		'uncore_cha_*/tor_inserts.irq,filter_opc=0x202/' 0x3f81808000; do
		printf %s "$event" >"$(mktemp corpus/XXXXXX)"
	done
	./fuzz -seed=1 -runs="${FUZZ_RUNS:-3000}" -max_len=600 -verbosity=0 corpus
}

run_tests event_parser_survives_fuzzing
