# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# For tests on the host that build with conda-forge's old gcc and glibc.

# need_toolchain NAME: sets $toolchain, $tools (the prefix of its programs) and $sysroot.
# Debian has no micromamba, so a user's run may go without these tests. CI may not.
# shellcheck disable=SC2034 # for the tests
need_toolchain() {
	command -v micromamba >/dev/null || [ -n "${CI-}" ] || skip "needs micromamba"
	toolchain=$("$PHIVM_BUILD" toolchain "$1")
	tools=$toolchain/bin/x86_64-conda-linux-gnu-
	sysroot=$toolchain/x86_64-conda-linux-gnu/sysroot
}

# write_compiler FILE OPTION...: that gcc, with these options added.
write_compiler() {
	compiler=$1
	shift
	{
		printf '#!/bin/sh\nexec "%sgcc" "$@"' "$tools"
		printf ' "%s"' "$@"
		echo
	} >"$compiler"
	chmod +x "$compiler"
}
