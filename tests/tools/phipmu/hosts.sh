#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Hosts with an old libpfm4, and the cards that each kind of host has.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

PROGRAMS=$SUITE/tools/phipmu/programs
REMEDY='install libpfm4 4\.8 or later'

# without PREFIX ARGUMENT...: phipmu, with a libpfm4 that lacks those PMUs.
without() {
	lacks=$1
	shift
	LIBPFM_LACKS=$lacks LD_PRELOAD="$PROGRAMS/old-libpfm.so $PROGRAMS/fake-perf.so" phipmu "$@"
}

names_that_libpfm_lacks_are_missed_aloud() {
	made_up_knl
	for lacks in knl knl_unc_m2pcie; do
		expect_status 0 without $lacks list --names
		expect_match "$output" "names are missing; $REMEDY"
		without $lacks doctor >findings || true
		output=$(cat findings)
		expect_finding warn event-names missing "$REMEDY"
	done
	expect_status 1 without knl explain UOPS_RETIRED.ALL
	expect_match "$output" "use its raw code, or $REMEDY"
	expect_status 0 without knl explain cycles,r10c2,offcore_response.any_request.mcdram

	expect_status 0 without snb list --names
	expect_no_match "$output$(without snb doctor)" libpfm4
}

the_cards_names_need_no_libpfm() {
	expect_equal "$(without '' list --cpu knc 2>&1)" "$(phipmu list --cpu knc)"
	expect_equal "$("$SUITE/bin/card/phipmu" list --cpu knc 2>&1)" "$(phipmu list --cpu knc)"
}

# Its ssh only notes how it was called.
made_up_host() {
	made_up_cpu 6 45 0-15
	put sys/bus/pci/devices/0000:00:02.0/modalias pci:v00008086d00002260sv0
	mkdir -p bin
	printf '#!/bin/sh\necho "$*" >ssh-arguments\nexit 255\n' >bin/ssh
	chmod +x bin/ssh
	PATH=$PWD/bin:$PATH
}

# card_on_bus ADDRESS [DRIVER]
card_on_bus() {
	put "sys/bus/pci/devices/$1/modalias" pci:v00008086d0000225Dsv00008086sd00003C98bc0Bsc40i00
	[ $# = 1 ] || put "sys/bus/pci/drivers/$2/$1" ''
}

# expect_advice REGEX STATUS PROFILE-REGEX
expect_advice() {
	expect_status 1 phipmu doctor
	expect_finding fail chip 'not a Xeon Phi' "$1"
	expect_status "$2" phipmu profile -o result -- true
	expect_match "$output" "$3"
}

finds_the_online_card_of_mpss() {
	made_up_host
	expect_advice 'run it on the Xeon Phi' 2 'has no card'
	card_on_bus 0000:03:00.0 mic
	put sys/class/mic/mic0/state booting
	expect_advice 'mic0 is booting' 1 'mic0 is booting.*micctrl'
	[ ! -e ssh-arguments ]

	put sys/class/mic/mic1/state online
	expect_advice 'ssh mic1 phipmu doctor' 1 'cannot log in to mic1.*ssh-rsa'
	expect_match "$(cat ssh-arguments)" ' -- mic1 exec sh$'
	put sys/class/mic/mic0/state online
	expect_advice 'ssh mic0 phipmu doctor' 2 'several cards'
}

finds_a_card_behind_vfio() {
	made_up_host
	card_on_bus 0000:24:00.0
	expect_advice 'the card at 0000:24:00.0 has no driver' 1 'has no driver'
	card_on_bus 0000:2f:00.0 vfio-pci
	expect_advice 'ssh -p 2223 root@localhost phipmu doctor' 1 'cannot log in to root@localhost'
	expect_match "$(cat ssh-arguments)" ' -o Port=2223 .* -- root@localhost '
}

run_tests names_that_libpfm_lacks_are_missed_aloud the_cards_names_need_no_libpfm \
	finds_the_online_card_of_mpss finds_a_card_behind_vfio
