#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# On the host: Documentation/dmesg.rst against the drivers' sources.
. "$(dirname "$0")/../../harness/lib/tap.sh"

every_message_is_explained() {
	tr -s ' \n' ' ' <"$PROJECT/Documentation/dmesg.rst" >page

	# The fixed parts of each message, one on a line.
	grep -rhoE '\b(pr|dev|pci)_(emerg|alert|crit|err|warn|notice|info|cont)[a-z_]*\([^"]*"[^"]*' \
		"$PROJECT/arch" "$PROJECT/drivers" |
		sed -E 's/^[^"]*"(Performance Events: )?//; s/\\n$//; s/%[-#.0-9lzh]*[a-zA-Z]/\n/g' |
		sort -u >parts
	expect_between "$(wc -l <parts)" 20 200

	while read -r part; do
		grep -Fq -- "$part" page || fail "dmesg.rst lacks '$part'"
	done <parts
}

run_tests every_message_is_explained
