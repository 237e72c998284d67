# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Whatever perf test, PAPI, LIKWID and msr-tools can do on Debian's kernel, they
# can on ours. The tools only ever run in the guest.
#
# The caller sets $cpu, and in $perf_scripts those of perf's test scripts that
# are to run. The others need a compiler, Python, bash, tracing or another
# architecture, or start perf once for each of thousands of events.

work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT

listed_in() {
	grep -v -e '^#' -e '^$' "$TEST_DIR/data/$1" | sort
}

gather_tools() {
	mkdir -p "$work/peers/root"
	listed_in left-out >"$work/peers/left-out"
	{
		dpkg --listfiles likwid lua5.3 |
			grep -E '^/usr/(s?bin/|lib/.*\.so|share/(lua|likwid/perfgroups)/)'
		for script in ${perf_scripts?}; do
			echo "/usr/lib/perf-core/tests/shell/$script"
		done
	} | cut -c 2- | tar --create --directory=/ --no-recursion --files-from=- |
		tar --extract --directory="$work/peers/root"
}

# boot NAME PHIVM-OPTION... -- try-tools [PERF-TEST...]
boot() {
	name=$1
	shift
	# perf's tests expect these three from coreutils.
	"$PHIVM" --cpu "${cpu:?}" --timeout 3000 --add "$work/peers" --add "$SUITE/bin/workload" \
		--add "$TEST_DIR/programs/try-tools" --add /bin/mktemp --add /bin/sleep \
		--add /bin/true "$@" >"$work/$name"
}

# tried NAME works|fails
tried() {
	sed -n "s/^$2 //p" "$work/$1" | sort -u
}

lost() {
	tried ours works >kept
	tried stock works | comm -23 - kept
}

both_kernels_run_every_tool() {
	gather_tools
	boot stock --kernel stock -- try-tools
	boot ours --console console -- try-tools
	expect_no_match "$(cat console)" 'WARNING:|BUG:|Call Trace:|NMI received for unknown reason'

	# perf's last built-in test. A crash before it would hide the rest from both sides.
	expect_match "$(tried stock works)" '^perf test: x86 Sample parsing$'
	for tool in 'perf test' papi_ likwid- '..msr'; do
		baseline=$(tried stock works | grep -c "^$tool") || fail "$tool never works on stock"
		echo "$tool: $baseline work on stock, $(tried ours works | grep -c "^$tool") on ours"
	done
	tried stock fails >failed
	tried ours works | comm -12 failed - | sed 's/^/only on ours: /'
	tried ours fails | comm -12 failed - | sed 's/^/on neither: /'
	listed_in left-out | sed 's/^/left out: perf test: /'
}

nothing_is_lost_but_what_needs_more_of_the_kernel() {
	expect_equal "$(lost)" "$(listed_in needs-more-kernel | sed 's/^/perf test: /')"
}

what_needs_more_of_the_kernel_fails_without_our_drivers_too() {
	listed_in needs-more-kernel >names
	while read -r name; do
		set -- "$@" "$name"
	done <names
	boot off --append phi_pmu=off -- try-tools "$@"
	expect_equal "$(tried off fails | sed 's/^perf test: //' | comm -13 - names)" ""
}

run_tests both_kernels_run_every_tool nothing_is_lost_but_what_needs_more_of_the_kernel \
	what_needs_more_of_the_kernel_fails_without_our_drivers_too
