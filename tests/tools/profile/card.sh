# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# The guest is both host and card. "mic0" is an ssh server on a Unix socket,
# and no other name reaches anything.

on_card() {
	"$TEST_DIR/on-card" "$@"
}

profile() {
	phipmu profile --host mic0 "$@"
}

# script NAME TEXT
script() {
	printf '#!/bin/sh\n%s\n' "$2" >"$1"
	chmod +x "$1"
}

# profile_until COMMAND: runs it once the program is at work, which ignores Ctrl-C.
# The tool leads a process group, as under a terminal, and its ID is in the file "pid".
profile_until() {
	rm -f /run/card/tmp/running
	script endless "$TEST_DIR/stripped/app split 20000000
		trap '' INT; : >/tmp/running; sleep 1000"
	{ wait_until test -e /run/card/tmp/running && "$1"; } &
	setsid sh -c 'echo $$ >pid; exec "$@"' sh \
		phipmu profile --host mic0 -e cycles:u -c 100003 -o result -- ./endless
}

card_is_clean() {
	[ -z "$(find /run/card/tmp /home/user /root -name 'phipmu.*' -o -name .debug)" ] &&
		! pgrep -f 'perf record|sleep (60|1000)' >/dev/null
}

expect_nothing_left() {
	wait_until card_is_clean
	expect_equal "$(find . /tmp -maxdepth 1 -name 'result*' -o -name 'phipmu.*')" ''
}

# Changes the accounts' files, so it is for the guest only.
set_up_card() {
	[ ! -d /run/card ] || return 0
	mkdir -p /run/card/tmp /root/.ssh /home/user/.ssh
	mount -t tmpfs -o size=16m,mode=1777 tmpfs /run/card/tmp
	"$TEST_DIR/credit-entropy"
	dropbearkey -t ed25519 -f /run/card/key >/dev/null 2>&1
	ssh-keygen -q -t ed25519 -N '' -f /root/.ssh/id_ed25519
	tee /root/.ssh/authorized_keys /home/user/.ssh/authorized_keys \
		</root/.ssh/id_ed25519.pub >/dev/null
	# Not through a function, whose shell would keep the test's output open.
	"$TEST_DIR/on-card" 'exec setsid socat UNIX-LISTEN:/run/card/socket,fork \
		"EXEC:dropbear -i -r /run/card/key,nofork"' >/dev/null 2>&1 &
	cat >/root/.ssh/config <<-EOF
		Host mic0
		ProxyCommand sh -c 'echo \$\$ >/run/card/cable.pid && exec socat - UNIX-CONNECT:/run/card/socket,retry=100'
		Host *
		ProxyCommand false
		User user
		BatchMode yes
		KexAlgorithms curve25519-sha256
		StrictHostKeyChecking no
		LogLevel error
	EOF
}
