# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh

# count_of EVENT-PATTERN FILE, for the output of "perf stat -x ';'".
count_of() {
	awk -F';' -v event="$1" '$3 ~ event { print $1 }' "$2"
}
