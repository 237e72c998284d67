#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The packages installed, reinstalled and removed, with their scripts running,
# in a throw-away overlay of this system that has Debian's kernel headers.
. "$(dirname "$0")/../../harness/lib/tap.sh"

headers=$("$PHIVM_BUILD" headers)
release=$("$PHIVM_BUILD" release stock)
modules=/lib/modules/$release

in_root() {
	unshare --map-root-user --mount "$TEST_DIR/in-overlay" "$@"
}

set_up() {
	in_root mkdir -p "$modules" /headers || skip "needs root, user namespaces and overlayfs"
	cp -a "$(readlink -f "$headers")/../../." root/headers
	in_root ln -s "/headers/src/linux-headers-$release" "$modules/build"
	in_root touch "$modules/modules.order" "$modules/modules.builtin" \
		"$modules/modules.builtin.modinfo"
	expect_status 0 make -s -C "$PROJECT" "$1" KDIR="$headers" OUT="$PWD/root"
	package=/$(cd root && echo *"$2")
}

# What udev would load on a Knights Landing.
driver() {
	in_root modprobe --set-version "$release" --show-depends \
		cpu:type:x86,ven0000fam0006mod0057:feature:,0000 2>/dev/null | xargs
}

blacklist() {
	in_root modprobe --set-version "$release" --showconfig | sed -n '/^blacklist intel_uncore$/p'
}

expect_installed() {
	expect_equal "$(driver)" "insmod $modules/$1/phi_uncore.ko"
	expect_equal "$(blacklist)" 'blacklist intel_uncore'
}

expect_gone() {
	expect_equal "$(driver)$(blacklist)" ''
	expect_equal "$(find changes -name '*phi[-_]*')" ''
}

rpm_in_root() {
	expect_status 0 in_root rpm --dbpath /db --nodeps "$@"
	expect_no_match "$output" 'scriptlet|[Ee]rror'
}

dkms_deb_installs_and_purges() {
	set_up dkms-deb .deb
	for _ in install reinstall; do
		expect_status 0 in_root dpkg --install "$package"
		expect_installed updates/dkms
	done
	expect_status 0 in_root dpkg --purge phi-pmu-dkms
	expect_gone
}

dkms_rpm_installs_and_erases() {
	set_up dkms-rpm .noarch.rpm
	rpm_in_root --install "$package"
	expect_installed updates/dkms
	rpm_in_root --reinstall "$package"
	expect_installed updates/dkms
	rpm_in_root --erase phi-pmu-dkms
	expect_gone
}

kmod_rpm_installs_and_erases() {
	set_up kmod-rpm .x86_64.rpm
	printf '#!/bin/sh\necho "$1 $(cat)" >>/weak.log\n' >root/weak-modules
	in_root install /weak-modules /sbin
	rpm_in_root --install "$package"
	expect_installed extra/phi-pmu
	rpm_in_root --reinstall "$package"
	expect_installed extra/phi-pmu
	rpm_in_root --erase kmod-phi-pmu
	expect_gone
	expect_equal "$(sed "s| $modules/extra/phi-pmu/phi_uncore.ko$||" root/weak.log | xargs)" \
		'--add-modules --add-modules --remove-modules'
}

run_tests dkms_deb_installs_and_purges dkms_rpm_installs_and_erases kmod_rpm_installs_and_erases
