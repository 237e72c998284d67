# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh

# cell CSV ROW-REGEX COLUMN-TITLE, for rows without quoted commas before that column
cell() {
	printf '%s\n' "$1" | awk -F, -v row="$2" -v title="$3" '
		NR == 1 { for (i = 1; i <= NF; i++) if ($i == title) column = i; next }
		column && $0 ~ row { print $column; exit }'
}

# expect_split RESULT [OPTION...]
expect_split() {
	table=$(phipmu report "$@" --format csv)
	most=$(cell "$table" three_quarters cycles:u)
	least=$(cell "$table" one_quarter cycles:u)
	expect_match "$most $least" '^[0-9]+ [0-9]+$'
	expect_between $((100 * most / (most + least))) 72 77
}

mark_as_k1om() {
	printf '\265\000' | dd of="$1" bs=1 seek=18 conv=notrunc status=none
}
