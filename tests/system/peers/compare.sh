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

gather_tools() {
	mkdir -p "$work/peers/root"
	grep -v -e '^#' -e '^$' "$TEST_DIR/data/left-out" >"$work/peers/left-out"
	{
		dpkg --listfiles likwid lua5.3 |
			grep -E '^/usr/(s?bin/|lib/.*\.so|share/(lua|likwid/perfgroups)/)'
		for script in ${perf_scripts?}; do
			echo "/usr/lib/perf-core/tests/shell/$script"
		done
	} | cut -c 2- | tar --create --directory=/ --no-recursion --files-from=- |
		tar --extract --directory="$work/peers/root"
}

# boot NAME PHIVM-OPTION...
boot() {
	name=$1
	shift
	# perf's tests expect these three from coreutils.
	"$PHIVM" --cpu "${cpu:?}" --timeout 3000 --add "$work/peers" --add "$SUITE/bin/workload" \
		--add "$TEST_DIR/programs/try-tools" --add /bin/mktemp --add /bin/sleep \
		--add /bin/true "$@" -- try-tools >"$work/$name"
}

# tried NAME works|fails
tried() {
	sed -n "s/^$2 //p" "$work/$1" | sort -u
}

both_kernels_run_every_tool() {
	gather_tools
	boot stock --kernel stock
	boot ours --kernel tracing --console console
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
	sed 's/^/left out: perf test: /' "$work/peers/left-out"
}

nothing_that_works_on_stock_is_lost() {
	tried ours works >kept
	expect_equal "$(tried stock works | comm -23 - kept)" ""
}

run_tests both_kernels_run_every_tool nothing_that_works_on_stock_is_lost
