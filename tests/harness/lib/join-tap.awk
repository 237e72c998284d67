# SPDX-License-Identifier: GPL-2.0
#
# Renumbers the results of several programs. A program that dies, or does not
# report as many results as it planned, is one more failure.

function result(verdict, name, skip) {
	if (verdict == "not ok")
		failed++
	else if (skip != "")
		skipped++
	else
		passed++
	print verdict, ++total, program ": " name skip
	fflush()
}

BEGIN { print "TAP version 13" }

/^run-suite: begin / {
	program = $0
	sub(/^run-suite: begin /, "", program)
	sub(/^.*\//, "", program)
	planned = seen = 0
	failed_before = failed
	next
}

/^run-suite: end / {
	if (!seen || seen != planned)
		result("not ok", "ended with status " $3 " after " seen " of " planned " tests")
	else if ($3 ~ /sanitizer/ || ($3 != 0 && failed == failed_before))
		result("not ok", "ended with status " $3)
	next
}

/^1\.\.[0-9]+/ { planned = substr($1, 4) + 0; next }

# The harness leaves the name out of a skipped test's result.
/^# +RUN +/ { running = $3; next }

/^(not )?ok [0-9]+/ {
	seen++
	verdict = $1 == "ok" ? "ok" : "not ok"
	sub(/^(not )?ok [0-9]+ *(- )?/, "")
	skip = ""
	if (match($0, / *# SKIP/)) {
		skip = " # SKIP" substr($0, RSTART + RLENGTH)
		$0 = substr($0, 1, RSTART - 1)
	}
	result(verdict, $0 == "" ? running : $0, skip)
	next
}

/^$|^TAP version|^# +(OK|SKIP) |^# (Starting [0-9]+ tests|PASSED:|FAILED:|Totals:)/ { next }

{ print (/^#/ ? "" : "# ") $0 }

END {
	print "1.." total + 0
	printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
	exit failed || !total
}
