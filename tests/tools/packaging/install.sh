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

rule() {
	in_root modprobe --set-version "$release" --showconfig | grep -Eo '^[a-z]+ intel_uncore' || true
}

expect_installed() {
	expect_equal "$(driver)" "insmod $modules/$1/phi_uncore.ko"
	expect_equal "$(rule)" 'install intel_uncore'
}

expect_gone() {
	expect_equal "$(driver)$(rule)" ''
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

# The second time as on CentOS, whose loader does not search /usr/local.
make_install_leaves_a_library_that_programs_find() {
	in_root mkdir /project || skip "needs root, user namespaces and overlayfs"
	tar -C "$PROJECT" -c Makefile version.mk tools arch | tar -C root/project -x
	for setting in '' /usr/local/lib; do
		expect_status 0 in_root make -s -C /project install
		in_root cc -o /count /project/tools/libphipmu/examples/count.c -lphipmu
		expect_status 1 in_root /count no_such_thing
		expect_match "$output" "unknown event 'no_such_thing'"
		expect_equal "$(in_root cat /etc/ld.so.conf.d/libphipmu.conf 2>/dev/null)" "$setting"
		in_root sh -c "sed -i '\\|/usr/local|d' /etc/ld.so.conf.d/*.conf && ldconfig"
	done
}

run_tests dkms_deb_installs_and_purges dkms_rpm_installs_and_erases kmod_rpm_installs_and_erases \
	make_install_leaves_a_library_that_programs_find
