#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The packages of the tool and the library: checked, and then installed, run,
# upgraded and removed in a new Debian root.
. "$(dirname "$0")/../../harness/lib/tap.sh"

PATH=$PATH:/usr/sbin:/sbin
VERSION=$(sed -n 's/^VERSION := //p' "$PROJECT/version.mk")
NEXT=${VERSION%%.*}.999.0

in_root() {
	env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive chroot root "$@"
}

# set_up TARGET: root/old has its packages, and root/new those of a later version.
set_up() {
	[ "$(id -u)" = 0 ] || skip "needs root"
	cp -a "$("$PHIVM_BUILD" debian-root)" root
	expect_status 0 make -s -C "$PROJECT" "$1" OUT="$PWD/root/old"
	mkdir 'next version'
	tar -C "$PROJECT" -c Makefile COPYING tools arch | tar -C 'next version' -x
	echo "VERSION := $NEXT" >'next version/version.mk'
	expect_status 0 make -s -C 'next version' "$1" OUT="$PWD/root/new"
}

# expect_working VERSION. The program is linked once, and so must survive the upgrade.
expect_working() {
	expect_equal "$(in_root phipmu --version)" "phipmu $1"
	expect_match "$(in_root phipmu explain --cpu knl UOPS_RETIRED.ALL)" 'event=0xc2,umask=0x10'
	library=$(dirname root/usr/lib*/libphipmu.so root/usr/lib/*/libphipmu.so | grep -vF '*')
	expect_match "$(cat "$library/pkgconfig/phipmu.pc")" "^Version: $1\$"
	[ -e root/count ] || cc -o root/count "$(find root/usr/share/doc -name count.c)" \
		-idirafter root/usr/include "$library/libphipmu.so"
	expect_status 1 in_root /count no_such_thing
	expect_match "$output" "unknown event 'no_such_thing'"
}

expect_gone() {
	expect_equal "$(find root/usr root/etc -name '*phipmu*')" ''
	expect_no_match "$(in_root ldconfig -p)" phipmu
}

debian_packages_are_clean_and_work() {
	set_up deb
	expect_status 0 lintian --allow-root --fail-on error,warning root/old/*.deb
	expect_no_match "$output" '^[EW]:'
	expect_status 0 in_root sh -c 'apt-get install -y --no-install-recommends /old/*.deb'
	expect_working "$VERSION"
	expect_status 0 in_root sh -c 'apt-get install -y --no-install-recommends /new/*.deb'
	expect_working "$NEXT"
	expect_status 0 in_root apt-get remove -y phipmu libphipmu1 libphipmu-dev
	expect_gone
}

# The libraries that they need are Debian's, of which rpm knows nothing.
rpm_in_root() {
	expect_status 0 rpm --root "$PWD/root" --dbpath /db --nodeps "$@"
	expect_no_match "$output" 'scriptlet|[Ee]rror'
}

rpms_are_clean_and_work() {
	set_up rpm
	expect_status 0 rpmlint --config "$PROJECT/tools/packaging/rpmlint.toml" root/old/*.rpm
	expect_match "$output" ' 0 errors, 0 warnings'
	expect_match "$(rpm --dbpath "$PWD/db" -qp --requires root/old/phipmu-*.rpm | xargs)" \
		'libdw.so.1.* libjansson.so.4.* libpfm.so.4'
	expect_status 0 in_root apt-get install -y libpfm4 libjansson4 libdw1
	echo /usr/lib64 >root/etc/ld.so.conf.d/lib64.conf

	rpm_in_root --install root/old/*.x86_64.rpm
	expect_working "$VERSION"
	rpm_in_root --upgrade root/new/*.x86_64.rpm
	expect_working "$NEXT"
	rpm_in_root --erase phipmu libphipmu libphipmu-devel
	expect_gone
}

run_tests debian_packages_are_clean_and_work rpms_are_clean_and_work
