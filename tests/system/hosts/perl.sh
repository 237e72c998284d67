#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# EL9 has most of Perl's own modules in packages that its base system lacks.
. "$(dirname "$0")/../../harness/lib/tap.sh"

BASE='strict|warnings|Cwd|Exporter|Fcntl|File::(Basename|Glob|Path)|Getopt::Long|IO::Handle|List::Util'

the_series_tool_uses_only_base_modules() {
	grep -rhoP '^\s*(use|require)\s+\K[A-Za-z][\w:]*' "$PROJECT/tools/series" | sort -u >used
	expect_match "$(cat used)" '^Getopt::Long$'
	expect_equal "$(grep -vxE "$BASE|Series::.*" used)" ''
}

run_tests the_series_tool_uses_only_base_modules
