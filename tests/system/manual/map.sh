#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What Documentation/internals.rst names is in the tree.
. "$(dirname "$0")/../../harness/lib/tap.sh"

map=$PROJECT/Documentation/internals.rst

every_path_exists() {
	grep -Eo '\b(arch|drivers|patches|tools|tests|Documentation)/[A-Za-z0-9_./-]*' "$map" >paths
	expect_between "$(wc -l <paths)" 40 200
	while read -r path; do
		[ -e "$PROJECT/$path" ] || fail "there is no $path"
	done <paths
}

each_step_is_in_the_file_beside_it() {
	awk -F'``' '/^     - ``/ && $2 ~ /\(\)$/ { name = $2; getline; print name, $2 }' "$map" >steps
	expect_between "$(wc -l <steps)" 10 50
	while read -r name path; do
		grep -q "^[a-z].*\\b${name%)}" "$PROJECT/$path" || fail "$path does not define $name"
	done <steps
}

every_name_of_ours_exists() {
	# shellcheck disable=SC2016 # the page's own quotes
	grep -Eo '``(phi|phipmu|knl)_[a-z_]+' "$map" | tr -d '`' >names
	expect_between "$(wc -l <names)" 10 100
	(cd "$PROJECT" && grep -rhow --include='*.[ch]' -Ff "$OLDPWD/names" arch drivers tools) >found
	expect_equal "$(sort -u found)" "$(sort -u names)"
}

run_tests every_path_exists each_step_is_in_the_file_beside_it every_name_of_ours_exists
