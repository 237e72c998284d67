#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The help, the man page and the completion keep up with the commands.
. "$(dirname "$0")/../../harness/lib/tap.sh"

commands() {
	phipmu --help | awk '/^  [a-z]+   *[a-z]/ { print $1 }'
}

# completions WORD...: of the last word, as bash asks for them.
completions() {
	bash -c '. "$0"; COMP_WORDS=(phipmu "$@") COMP_CWORD=$#
		_phipmu phipmu "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
		echo "${COMPREPLY[@]}"' "$PROJECT/tools/phipmu/phipmu.bash" "$@"
}

man_page_has_every_option_of_the_help() {
	sed 's/\\-/-/g' "$PROJECT/tools/phipmu/phipmu.1" >page
	expect_match "$(commands | xargs)" '^doctor list explain stat'
	for command in $(commands); do
		phipmu "$command" --help >help
		expect_match "$(cat help)" "^  phipmu $command "
		grep -q "phipmu $command" page || fail "$command is not in the man page"
		grep -o -- '--[a-z][a-z-]*' help | while read -r option; do
			grep -q -- "$option" page || fail "$command $option is not in the man page"
		done
	done
}

runs_the_examples_of_list_and_explain() {
	{ phipmu list --help && phipmu explain --help; } | grep '^  phipmu ' >examples
	expect_between "$(wc -l <examples)" 7 20
	sh -e examples >/dev/null
}

completes_commands_options_and_events() {
	expect_equal "$(completions ex)" explain
	expect_equal "$(completions stat --mem)" --memory-mode
	expect_equal "$(completions stat -g c)" 'cache cha clock cpi'
	expect_equal "$(completions stat -g mem -f p)" prometheus
	expect_equal "$(completions explain unc_e_rp)" UNC_E_RPQ_INSERTS
}

run_tests man_page_has_every_option_of_the_help runs_the_examples_of_list_and_explain \
	completes_commands_options_and_events
