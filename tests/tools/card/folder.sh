#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# "make card", with an x86-64 compiler whose glibc is older than the card's.
# Its code would not pass the check, so an objdump that finds none stands in.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/toolchain.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folder="$scratch/my output/phi-pmu-card"

builds_without_a_warning_and_checks_every_binary() {
	need_toolchain card
	mkdir cross
	# conda-forge links every program with librt, which the card's compiler does not.
	echo 'GROUP ( -l:libc.so.6 -l:libc_nonshared.a AS_NEEDED ( -l:ld-linux-x86-64.so.2 ) )' >cross/libc.so
	write_compiler cross/old-gcc -L"$PWD/cross" \
		-Wl,--dynamic-linker=/opt/libc/ld-linux-x86-64.so.2,-rpath,/opt/libc
	ln -s "${tools}ar" cross/old-ar
	printf '#!/bin/sh\nfor last; do :; done\necho "$last" >>%s/checked\n' "$PWD" >cross/old-objdump
	chmod +x cross/old-objdump

	expect_status 0 make -s -C "$PROJECT" card CROSS_COMPILE="$PWD/cross/old-" OUT="${folder%/*}"
	expect_no_match "$output" '[Ww]arning'
	(cd "$folder" && find . -type f -exec objdump -f {} + 2>/dev/null) |
		sed -n 's|^\./\(.*\): *file format.*|\1|p; s|^In archive \./\(.*\):|\1|p' | sort >binaries
	expect_match "$(xargs <binaries)" 'bin/phipmu bin/survey .*knc/count .*\.a lib/libphipmu\.so\.'
	sort checked | diff binaries -
}

has_every_test_of_the_cards_driver() {
	need_toolchain card
	for source in "$TEST_DIR"/../../kernel/knc/*.c; do
		name=$(basename "$source" .c)
		case $name in
		papi | hot-paths) ;;
		*) grep -qx "kernel/knc/$name" "$folder/programs" || fail "no $name" ;;
		esac
	done
	while read -r program; do
		[ -x "$folder/$program" ] || fail "no $program"
	done <"$folder/programs"
}

works_on_the_virtual_card() {
	need_toolchain card
	mkdir libc
	for name in ld-linux-x86-64.so.2 libc.so.6 libm.so.6 libpthread.so.0 librt.so.1; do
		cp "$sysroot/lib64/$name" libc
	done
	cp -R "$folder" .
	"${tools}gcc" -std=gnu99 -o phi-pmu-card/count -Iphi-pmu-card/include -Lphi-pmu-card/lib \
		-Wl,--dynamic-linker=/opt/libc/ld-linux-x86-64.so.2,-rpath,/opt/libc:/opt/phi-pmu-card/lib \
		"$PROJECT/tools/libphipmu/examples/count.c" -lphipmu
	expect_status 0 "$PHIVM" --kernel "$PHIVM_KERNEL" --machine se10p --smp 2 --strict \
		--set cpus-per-tile=2 --add libc --add phi-pmu-card -- sh -ec 'cd /opt/phi-pmu-card
		./run-suite kernel/knc/dmesg.sh kernel/knc/count tools/libphipmu/sets
		./count INSTRUCTIONS_EXECUTED:u
		bin/phipmu doctor --json
		bin/phipmu stat -e instructions_executed:u -f csv -- bin/workload loop 1000000'
	expect_match "$output" '^[1-9][0-9]+ passed, 0 failed, 0 skipped$'
	expect_match "$output" '[1-9][0-9]* INSTRUCTIONS_EXECUTED:u \(RDPMC\)'
	expect_match "$output" '"chip": "knc", "status": "ok"'
	expect_between "$(echo "$output" | awk -F, '$3 == "instructions_executed:u" { print $5 }')" \
		2000000 2300000
}

refuses_what_it_cannot_build_with() {
	expect_status 2 env -u CC make -s -C "$PROJECT" card OUT="$PWD/out"
	expect_match "$output" "name the card's compiler"
	expect_status 2 make -s -C "$PROJECT" card OUT="$PWD/out" CROSS_COMPILE=absent-
	expect_match "$output" 'cannot find absent-gcc'
	expect_status 2 make -s -C "$PROJECT" card OUT="$PWD/out" CC=cc JANSSON_SOURCE="$PWD"
	expect_match "$output" 'is not the source of Jansson'
	[ ! -e out ]
}

run_tests builds_without_a_warning_and_checks_every_binary has_every_test_of_the_cards_driver \
	works_on_the_virtual_card refuses_what_it_cannot_build_with
