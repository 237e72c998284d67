#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154
# phipmu profile on the host's side: "ssh" is a local shell, and "perf" copies a stored recording.

. "$(dirname "$0")/../../harness/lib/tap.sh"

made_up_card() {
	mkdir bin
	printf '#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"\n' >bin/ssh
	printf '#!/bin/sh\necho 0\n' >bin/id
	cat >bin/card-perf <<-'EOF'
		#!/bin/sh
		[ "$1" = record ] || exit 0
		cp "$TEST_DIR/data/version-1/native/perf.data" "$3"
		while [ "$1" != -- ]; do shift; done
		shift
		exec "$@"
	EOF
	# The host's symbols are none of the test's business.
	printf '#!/bin/sh\n[ "$3" = /proc/kallsyms ] || exec %s "$@"\n' "$(command -v head)" >bin/head
	chmod +x bin/*
	PATH=$PWD/bin:$PATH
}

profile() {
	phipmu profile --host card --perf card-perf "$@"
}

a_result_may_have_any_name() {
	made_up_card
	profile -o 'new\table größe' -- true
	expect_status 0 phipmu report 'new\table größe'
	expect_equal "$(find . -maxdepth 1 -name 'new*' | wc -l)" 1
}

a_result_has_the_mode_of_any_new_directory() {
	made_up_card
	umask 027
	profile -o result -- true
	expect_equal "$(stat -c %a result result/info | xargs)" '750 640'
}

# A kill leaves the directory of the connection's socket, which ssh is told of.
a_kill_ends_the_offloading_program() {
	made_up_card
	sed -i '2i echo "$3" >socket' bin/ssh
	expect_status 137 profile --offload -o result -- sh -c '
		trap "touch ended; kill \$!; exit" TERM; sleep 20 & kill -KILL $PPID; wait'
	rm -r "$(sed -n 's|^\(/tmp/phipmu\.[^/]*\)/ssh$|\1|p' socket)"
	[ -e ended ]
}

run_tests a_result_may_have_any_name a_result_has_the_mode_of_any_new_directory \
	a_kill_ends_the_offloading_program
