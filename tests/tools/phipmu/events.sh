#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# list and explain, with events as people type them.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# expect_perf CHIP TYPED PERF-STRING
expect_perf() {
	expect_equal "$2 is $(phipmu explain --cpu "$1" "$2" | sed -n 's/^perf  *//p')" "$2 is $3"
}

# expect_refusal CHIP TYPED MESSAGE-REGEX
expect_refusal() {
	expect_status 1 phipmu explain --cpu "$1" "$2"
	expect_match "$output" "$3"
}

explains_the_43_in_0x004301b7() {
	expect_status 0 phipmu explain 0x004301b7
	expect_match "$output" 'bit 16 +usr .*user mode'
	expect_match "$output" 'bit 17 +os .*kernel'
	expect_match "$output" 'bit 22 +en .*enable'
	expect_match "$output" '^The 0x43 in bits 23:16'
	expect_match "$output" '^perf +cpu/event=0xb7,umask=0x1/$'
}

takes_every_spelling_of_an_uncore_event() {
	for typed in RxR_Occupancy.IRQ rxr_occupancy:irq UNC_H_INGRESS_OCCUPANCY.IRQ \
		UNC_CHA_RxR_OCCUPANCY.IRQ INGRESS_OCCUPANCY_IRQ ' cha/Event = 0X11, UMASK=01 / ' \
		'uncore_cha_*/RxR_Occupancy.IRQ/' uncore_cha/config=0x400111/; do
		expect_perf knl "$typed" uncore_cha/event=0x11,umask=0x1/
	done
	expect_perf knl knl_unc_cha37::UNC_H_INGRESS_OCCUPANCY:IRQ:t=2 \
		uncore_cha_37/event=0x11,umask=0x1,thresh=0x2/
	expect_perf knm knm_unc_imc_uclk1::UNC_M_U_CLOCKTICKS uncore_imc_uclk_1/event=0x0/
	expect_perf knl edc_access.hit_clean.hit_dirty uncore_edc_uclk/event=0x2,umask=0x3/
}

takes_every_spelling_of_an_offcore_event() {
	for typed in offcore_response.any_request.mcdram knl::OFFCORE_RESPONSE_0:MCDRAM \
		OFFCORE_RESPONSE_0:MCDRAM_NEAR:ANY_REQUEST:MCDRAM_FAR offcore_rsp=0x180608000 \
		0x0180608000 offcore_response_any_request_mcdram; do
		expect_perf knl "$typed" cpu/event=0xb7,umask=0x1,offcore_rsp=0x180608000/
	done
	expect_perf knl OFFCORE_RESPONSE_1:DMND_DATA_RD:u cpu/event=0xb7,umask=0x2,offcore_rsp=0x10001/u
	expect_perf knl OFFCORE_RESPONSE_0:PARTIAL_WRITES cpu/event=0xb7,umask=0x2,offcore_rsp=0x10100/
}

takes_core_events_and_modifiers() {
	expect_perf knl icache cpu/event=0x80,umask=0x3/
	expect_perf knl MEM_UOPS_RETIRED:L2_MISS_LOADS:k=0:c=2:i:e \
		cpu/event=0x4,umask=0x4,edge=1,inv=1,cmask=0x2/u
	expect_perf knl cpu/event=010,name=mine/pp cpu/event=0xa/pp
	expect_perf knl '{L1_DCACHE_LOAD_MISSES:K}' L1-dcache-load-misses:k
	expect_perf knc data_read:t cpu/event=0x0,any=1/
	expect_perf knc hwp_l2miss cpu/event=0xc4,umask=0x10/
	expect_equal "$(phipmu explain --json "$(printf 'cycles\rbranches\r\n\nr3c')" | jq -r .event | xargs)" \
		'cycles branches r3c'
}

gives_a_groups_modifiers_to_each_member() {
	expect_equal "$(phipmu explain --cpu knl --json 'branches,{cycles, cpu/event=0xc4,umask=1/ ,} :k,
		{r3c,r2e:e=1}:u,{cycles},instructions' | jq -r .perf | xargs)" \
		'branches cycles:k cpu/event=0xc4,umask=0x1/k cpu/event=0x3c/u cpu/event=0x2e,edge=1/u cycles instructions'
}

goes_from_a_code_to_its_name() {
	expect_match "$(phipmu explain --cpu knc r10cb)" '^name +L2_READ_MISS$'
	expect_match "$(phipmu explain --cpu knc cycles)" '^raw +r2a$'
	expect_match "$(phipmu explain uncore_imc_3/event=3,umask=2/)" '^name +UNC_M_CAS_COUNT.WR$'
	expect_match "$(phipmu explain cpu/r2b7,offcore_rsp=0x181808010/)" \
		'^name +OFFCORE_RESPONSE.ANY_REQUEST.DDR$'
	expect_equal "$(phipmu explain --json r305 r40305 | jq -c .names)" \
		"$(printf '["PAGE_WALKS.CYCLES"]\n["PAGE_WALKS.WALKS"]')"
}

explains_each_offcore_bit() {
	phipmu explain --json cpu/config=0x004301b7,config1=0x0000003F80608000/ >out
	expect_equal "$(jq -c '[.offcore[].bit]' out)" '[15,21,22,31,32,33,34,35,36,37]'
	expect_match "$(jq -r '.offcore[1].meaning' out)" 'near MCDRAM'
	expect_match "$(jq -r '.notes[]' out)" 'refuses bits 33 and 34.* 0x3980608000'
	expect_equal "$(phipmu explain --json offcore_rsp=0xffffffffffffffff 2>/dev/null |
		jq '[.offcore[].meaning | strings] | length')" 64
}

names_what_is_wrong() {
	expect_refusal knl offcore_rsp=0x58000 'reserved bit 18$'
	expect_refusal knl offcore_rsp=0x10060018000 'reserved bits 29, 30 and 40$'
	expect_refusal knl offcore_rsp=0x8000 'neither bit 16'
	expect_refusal knl offcore_rsp=0x10000 'no request bit'
	expect_refusal knl OFFCORE_RESPONSE.PARTIAL_WRITES.OUTSTANDING 'bit 38 together with bit 8'
	expect_refusal knl RxR_Ocupancy.IRQ 'did you mean UNC_H_INGRESS_OCCUPANCY.IRQ\?'
	expect_refusal knl RxR_Occupancy 'needs one of these: .IRQ '
	expect_refusal knl u_clockticks 'could be UNC_H_U_CLOCKTICKS or'
	expect_refusal knl BR_INST_RETIRED.JCC.CALL 'cannot be combined'
	expect_refusal knl uncore_cha_0/event=0x11,umask=0x1 'write uncore_cha_0/event=0x11,umask=0x1/$'
	expect_refusal knl uncore_cha_38/event=1/ 'uncore_cha_0 to uncore_cha_37'
	expect_refusal knl uncore_cha/event=1/u 'cannot take the modifier'
	expect_refusal knl uncore_ubox/thresh=32/ 'the most is 0x1f'
	expect_refusal knl event=0x3c,umask=1 'between a PMU.s slashes'
	expect_refusal knc cpu/data_read,data_write/ 'a second event needs slashes'
	expect_refusal knl cpu/event=b7/ 'as 0xb7'
	expect_refusal knl cpu/evnt=1/ "no field 'evnt'; it has: event umask"
	expect_refusal knl VPU_DATA_READ 'an event of Knights Corner, not of Knights Landing'
	expect_refusal knc uncore_cha_0/event=1/ 'a PMU of Knights Landing, not of Knights Corner'
	expect_refusal knl "$(printf '%0600d' 1)" 'at most 511 characters'
}

warns_of_an_offcore_value_that_can_match_nothing() {
	for case in 'offcore_rsp=0x608000 no snoop bit' 'offcore_rsp=0x80008000 nor a supplier bit' \
		'OFFCORE_RESPONSE.PF_L2_RFO.SUPPLIER_NONE 0x20020 has a supplier but no snoop bit'; do
		expect_status 0 phipmu explain --cpu knl "${case%% *}"
		expect_match "$output" "^Warning: .*${case#* }"
	done
	expect_no_match "$(phipmu explain --cpu knl 0x180608000 0x200608000 0x4000000001)" Warning
}

names_the_counters_of_a_constrained_event() {
	expect_match "$(phipmu explain --cpu knc r10cb)" '^Only counter 0 can'
	expect_match "$(phipmu explain --cpu knl cha/event=0x36/)" '^Only counter 0 can'
	expect_match "$(phipmu explain --cpu knl m2pcie/event=0x23/)" '^Only counters 0 and 1 can'
	expect_match "$(phipmu explain --cpu knl cha/event=0x1f/)" \
		'^It watches counter 0 from counters 1, 2 and 3, .* in a group after event 0x11'
	expect_match "$(phipmu explain --cpu knl imc/event=0xff/)" "box's fixed counter"
	expect_no_match "$(phipmu explain --cpu knl cha/event=0x13/ imc/event=0x11/)" '^Only'
}

finds_the_chip_on_another_machine() {
	mkdir proc
	printf '\ncpu family\t: 6\nmodel\t\t: 85\n' >proc/cpuinfo
	export PHIPMU_SYSROOT="$PWD"
	expect_equal "$(phipmu explain --json vpu_elements_active,uops_retired.all | jq -r .chip | xargs)" \
		'knc knl'
	expect_status 1 phipmu explain vpu_element_active
	expect_match "$output" 'did you mean VPU_ELEMENTS_ACTIVE'
}

lists_by_pattern() {
	expect_equal "$(phipmu list --cpu knc --json | jq '[.[] | select(.perf | test("^cpu/"))] | length')" 63
	expect_equal "$(phipmu list --cpu KNL --names 'rxr_occ*:prq' | xargs)" \
		'UNC_H_INGRESS_OCCUPANCY.PRQ UNC_H_INGRESS_OCCUPANCY.PRQ_REJ'
	expect_match "$(phipmu list --cpu knl uncore_edc_eclk)" \
		'UNC_E_RPQ_INSERTS +uncore_edc_eclk/event=0x1,umask=0x1/'
	expect_status 1 phipmu list --cpu knl cas_cuont.rd
	expect_match "$output" 'did you mean UNC_M_CAS_COUNT.RD'
}

# perf's tables set offcore bit 4, which Intel later reserved, and name the fixed
# counters by codes of their own; those differences are taken out first.
agrees_with_perfs_tables() {
	tables=$("$PHIVM_BUILD" linux-source)/tools/perf/pmu-events/arch/x86/knightslanding
	jq -r '.[] | [.EventName, .EventCode // 0, .UMask // 0, .EdgeDetect // 0, .MSRValue // 0] | join(" ")' \
		"$tables"/*.json | grep -Ev '^(OFFCORE_RESPONSE|INST_RETIRED.ANY|CPU_CLK_UNHALTED.THREAD) ' >table
	[ "$(wc -l <table)" -gt 800 ] || fail "perf's tables are too short"
	while read -r name code umask edge offcore; do
		[ $((offcore)) = 0 ] || umask=0
		printf '%s 0x%x 0x%x\n' "$name" $((code | umask << 8 | edge << 18)) $((offcore & ~0x10))
	done <table >expected
	cut -d' ' -f1 table | xargs phipmu explain --cpu knl --json |
		jq -r '[.event, if .offcore then "0xb7" else .config end, .config1] | join(" ")' >actual
	diff expected actual
}

adds_up_a_repeated_field_as_perf_does() {
	expect_perf knl cpu/event=3,umask=1,umask=2/ cpu/event=0x3,umask=0x3/
	expect_perf knl cpu/config=1,event=4,config=2/ cpu/event=0x6/
}

takes_the_drivers_aliases_and_padded_options_on_any_machine() {
	for chip in 'knl ' "$(printf ' KNL\r')"; do
		expect_perf "$chip" uncore_imc/cas_count_read/ uncore_imc/event=0x3,umask=0x1/
	done
	expect_refusal knl clockticks 'name one, as in uncore_cha/clockticks/$'
	expect_status 2 phipmu explain --cpu 'knl x' cycles
}

tells_perfs_letters_from_libpfm4s() {
	expect_perf knl r2e:e cpu/event=0x2e/e
	expect_perf knl icache:e cpu/event=0x80,umask=0x3,edge=1/
	expect_perf knl icache:I cpu/event=0x80,umask=0x3/I
	expect_perf knl icache:I:c=1 cpu/event=0x80,umask=0x3,inv=1,cmask=0x1/
	expect_perf knl '{icache}:e' cpu/event=0x80,umask=0x3/e
}

refuses_what_no_counter_counts() {
	expect_refusal knl cpu/event=0xb7,umask=3,offcore_rsp=0x18000/ 'needs umask 1 or 2, not 0x3'
	expect_refusal knl r1000100 'fixed counter, which takes no other field'
	expect_refusal knl imc/event=0xff,umask=1/ 'fixed counter, which takes no other field'
	expect_refusal knl cha/event=0xff/ 'uncore_cha has none'
	expect_refusal knl ubox/config=0x20000001/ 'threshold is too large.* bit 29'
	expect_refusal knl cha/event=0x35,filter_nm/ 'only together with filter_nnm'
	expect_refusal knl cycles:h 'neither user mode nor the kernel'
	expect_refusal knl duration_time "none of the chip's counters"
	expect_refusal knl 0:77 'no event of type 0'
	expect_refusal knl '{cycles,branches' 'closing brace is missing'
	expect_refusal knl '{cycles,{branches}}' 'cannot nest'
	expect_refusal knl '{cycles}branches' 'must come between'
}

suggests_only_what_counts() {
	expect_refusal knl offcore_rsp=0x67f800001 'reserved bits 29 and 30'
	expect_no_match "$output" 'works on both|goes to MSR'
	expect_no_match "$(phipmu explain --cpu knl 0x200608000)" 'works on both'
	expect_match "$(phipmu explain --cpu knl cpu/r1b7,offcore_rsp=0x10110/)" \
		'0x10100 with umask 2 works on both'
	expect_refusal knl cpu/evnt=1 'something else is wrong too'
	expect_refusal knl cha/evnt=1/ 'filter_isoc$'

	# Every one of an event's masks that is offered, though not all may fit the message.
	for event in $(phipmu list --cpu knl --names unc_h_t | sed -n 's/\..*//p' | uniq -d); do
		phipmu explain --cpu knl "$event" 2>&1 | sed -n 's/.*needs one of these: //p' |
			tr ' ' '\n' | sed "s/^/$event/"
	done >offered
	expect_between "$(wc -l <offered)" 10 1000
	phipmu explain --cpu knl "$(cat offered)" >/dev/null
}

run_tests adds_up_a_repeated_field_as_perf_does tells_perfs_letters_from_libpfm4s \
	takes_the_drivers_aliases_and_padded_options_on_any_machine refuses_what_no_counter_counts \
	suggests_only_what_counts explains_the_43_in_0x004301b7 takes_every_spelling_of_an_uncore_event \
	takes_every_spelling_of_an_offcore_event takes_core_events_and_modifiers \
	gives_a_groups_modifiers_to_each_member goes_from_a_code_to_its_name \
	explains_each_offcore_bit names_what_is_wrong warns_of_an_offcore_value_that_can_match_nothing \
	names_the_counters_of_a_constrained_event \
	finds_the_chip_on_another_machine lists_by_pattern agrees_with_perfs_tables
