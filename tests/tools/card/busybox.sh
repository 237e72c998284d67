#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Every command in the card's scripts, on any path, is one that its busybox has.
. "$(dirname "$0")/../../harness/lib/tap.sh"

OURS='kernel-has perf'

# A line for each command of the script on standard input, with "?" for what is expanded.
commands() {
	shfmt --language-dialect posix --to-json | jq -r '
		def text: if .Value then .Value elif .Parts then [.Parts[] | text] | join("") else "?" end;
		.. | objects | if .Type == "FuncDecl" then "function " + .Name.Value
		elif .Type == "CallExpr" and .Args then [.Args[] | text | gsub("\\s"; "_")] | join(" ")
		else empty end'
}

# strangers FILE: what it calls that is neither on the list nor one of its functions.
strangers() {
	awk -v ours="$OURS" '
		BEGIN { for (i = split(ours, names); i; i--) anything[names[i]] }
		FILENAME == ARGV[1] { letters[$1] = $2; words[$1] = " " $0 " "; next }
		$1 == "function" { anything[$2]; next }
		{ calls[++count] = $0 }
		END {
			for (; count; count--) {
				$0 = calls[count]
				for (first = 1; $first ~ /^(exec|setsid)$/ && first < NF; first++)
					;
				if ($first in anything || $first ~ /[?\/]|^exec$/)
					continue
				if (!($first in letters))
					print $first
				for (i = first + 1; i <= NF && $i != "--"; i++) {
					if ($i ~ /^-[A-Za-z-]/ && !index(words[$first], " " $i " ") &&
					    $i !~ "^-[" letters[$first] "]+([^A-Za-z].*)?$")
						print $first, $i
				}
			}
		}' "$TEST_DIR/data/busybox-1.19" "$1" | sort -u
}

# Those in single quotes after "sh -c", and those that the tool sends.
embedded_scripts() {
	perl -0ne 'print "$1\n" while /sh -c \x27([^\x27]*)\x27/g' "$PROJECT/tools/phipmu/profile/card.sh"
	sed -n 's/.*card_spawn("\(.*\)", WORDS.*/\1/p' "$PROJECT/tools/phipmu/profile/main.c" |
		sed 's/\\"/"/g'
}

the_cards_scripts_call_only_what_it_has() {
	embedded_scripts | commands >calls
	expect_match "$(cat calls)" '^exec tar '
	cd "$PROJECT/tests"
	for script in ../tools/phipmu/profile/card.sh harness/run-suite harness/write-report \
		harness/lib/tap.sh $(grep '\.sh$' harness/card-programs); do
		commands <"$script"
	done >>"$OLDPWD/calls"
	cd "$OLDPWD"
	expect_match "$(cat calls)" '^md5sum'
	expect_equal "$(strangers calls)" ''
}

the_check_finds_a_command_and_an_option() {
	commands >calls <<-'EOF'
		own() { [ -z "$(md5sum | head -c 32)" ] || exec setsid nproc; }
		own -x; grep -Eq -- -y; dd status=none; rm --force x; find . -newermt 1
	EOF
	expect_equal "$(strangers calls | xargs -d '\n' printf '%s, ')" \
		'dd, find -newermt, head -c, nproc, rm --force, '
}

run_tests the_cards_scripts_call_only_what_it_has the_check_finds_a_command_and_an_option
