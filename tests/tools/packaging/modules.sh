#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The uncore driver built in every way against the headers of a stock kernel.
# The last two tests load what the others built.
. "$(dirname "$0")/../../harness/lib/tap.sh"

PATH=$PATH:/usr/sbin:/sbin
headers=$("$PHIVM_BUILD" headers "$(echo "$PHIVM_KERNEL" | sed 's/^stock-*//')")
release=$("$PHIVM_BUILD" release "$PHIVM_KERNEL")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
built=$scratch/built
mkdir "$built" "$scratch/bin"

# The headers of another Debian release call that release's gcc by name.
compiler=$(sed -n 's/^CONFIG_CC_VERSION_TEXT="\([^ ]*\).*/\1/p' "$headers/.config")
ln -s "$(command -v gcc)" "$scratch/bin/$compiler"
PATH=$PATH:$scratch/bin

user_make() {
	expect_status 0 make -s -C "$PROJECT" "$@" OUT="$PWD/my output"
	expect_no_match "$output" '[Ww]arning|WARNING'
}

expect_settings() {
	cmp "$1/etc/modprobe.d/phi-pmu.conf" "$PROJECT/tools/packaging/phi-pmu.conf"
}

make_modules_builds_without_a_warning() {
	user_make modules KDIR="$headers"
	expect_equal "$(modinfo -F vermagic 'my output/phi_uncore.ko' | cut -d ' ' -f 1)" "$release"
	expect_match "$(modinfo -F alias 'my output/phi_uncore.ko')" 'fam0006mod0057'
	cp 'my output/phi_uncore.ko' "$built/plain.ko"
}

# unpack_kmod_rpm [VARIABLE=VALUE...]
unpack_kmod_rpm() {
	user_make kmod-rpm KDIR="$headers" "$@"
	cp 'my output'/*.x86_64.rpm "$scratch/kmod.rpm"
	rpm2cpio "$scratch/kmod.rpm" | cpio --quiet -id
	cp "lib/modules/$release/extra/phi-pmu/phi_uncore.ko" "$built/kmod.ko"
}

kmod_rpm_holds_the_module_and_its_settings() {
	unpack_kmod_rpm
	expect_settings .
}

kmod_rpm_holds_a_module_signed_with_the_given_key() {
	if ldd "$headers/scripts/sign-file" | grep -q 'not found'; then
		skip "the sign-file of these headers needs another OpenSSL"
	fi
	openssl req -new -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout '100% key' \
		-outform DER -out cert.der 2>/dev/null
	unpack_kmod_rpm SIGN_KEY="$PWD/100% key" SIGN_CERT="$PWD/cert.der"

	extract=$("$PHIVM_BUILD" linux-source)/scripts/extract-module-sig.pl
	perl "$extract" -0 "$built/kmod.ko" >content 2>/dev/null
	perl "$extract" -s "$built/kmod.ko" >signature 2>/dev/null
	openssl x509 -inform DER -in cert.der -out cert.pem
	expect_status 0 openssl cms -verify -binary -inform DER -in signature -content content \
		-certfile cert.pem -CAfile cert.pem -purpose any -out /dev/null
}

# try_kmod_with VERSION RELEASE: on a system that has this kernel package.
try_kmod_with() {
	printf '%s\n' 'Name: kernel' "Version: $1" "Release: $2" 'Summary: -' 'License: GPLv2' \
		'Provides: kmod /bin/sh' %description %files >kernel.spec
	rm -rf RPMS
	rpmbuild --quiet -bb --define "_topdir $PWD" --define "_dbpath $PWD/db" kernel.spec
	rpm --dbpath "$PWD/db" --install --test RPMS/*/*.rpm "$scratch/kmod.rpm"
}

kmod_rpm_refuses_another_minor_release() {
	version=${release%%[-+]*}
	build=$(echo "$release" | sed -n 's/^[0-9.]*-\([0-9][0-9]*\).*/\1/p')
	expect_status 0 try_kmod_with "$version" "${build:-1}.13.1"
	if [ -n "$build" ]; then
		expect_status 2 try_kmod_with "$version" $((build + 1))
		expect_match "$output" "kernel < $version-$((build + 1)) is needed"
		expect_status 2 try_kmod_with "$version" $((build - 1)).9
	fi
	expect_status 2 try_kmod_with "$version.1" "${build:-1}"
}

dkms_builds_the_sources_of_both_packages() {
	user_make dkms-rpm dkms-deb
	dpkg-deb --extract 'my output'/*.deb deb
	mkdir rpm dkms
	rpm2cpio 'my output'/*.noarch.rpm | cpio --quiet -id -D rpm
	diff -r deb rpm
	expect_settings deb

	expect_status 0 dkms build "phi-pmu/$(basename deb/usr/src/* | cut -d - -f 3)" -k "$release" \
		--sourcetree "$PWD/deb/usr/src" --dkmstree "$PWD/dkms" --kernelsourcedir "$headers"
	cp dkms/phi-pmu/*/"$release"/*/module/phi_uncore.ko "$built/dkms.ko"
}

each_module_waits_for_intel_uncore_to_go_and_then_counts() {
	cp "$TEST_DIR/load-and-count" "$built"
	expect_status 0 "$PHIVM" --kernel "$PHIVM_KERNEL" --add "$built" --add "$SUITE/bin/workload" \
		-- /opt/built/load-and-count /opt/built/plain.ko /opt/built/kmod.ko \
		/opt/built/dkms.ko
	expect_equal "$(echo "$output" | grep -c '^refused: .*blacklist intel_uncore')" 3
	expect_equal "$(echo "$output" | grep -c '^counted: ')" 3

	# One channel's eighth of 8 passes over 4 MiB. Clearing and filling the pages
	# adds at most two more.
	for lines in $(echo "$output" | sed -n 's/^counted: //p'); do
		expect_between "$lines" 65536 81920
	done
}

intel_uncore_stands_back_only_where_ours_loads() {
	cp "$TEST_DIR/choose-driver" "$PROJECT/tools/packaging/phi-pmu.conf" "$built"
	expect_status 0 "$PHIVM" --kernel "$PHIVM_KERNEL" --add "$built" --add "$(command -v kmod)" \
		-- /opt/built/choose-driver /opt/built/dkms.ko /opt/built/phi-pmu.conf
	expect_equal "$(echo "$output" | grep -E '^(not built|unloadable|built):' | paste -s -d ,)" \
		'not built: intel_uncore,unloadable: intel_uncore,built: phi_uncore'
}

run_tests make_modules_builds_without_a_warning kmod_rpm_holds_the_module_and_its_settings \
	kmod_rpm_holds_a_module_signed_with_the_given_key \
	kmod_rpm_refuses_another_minor_release dkms_builds_the_sources_of_both_packages \
	each_module_waits_for_intel_uncore_to_go_and_then_counts \
	intel_uncore_stands_back_only_where_ours_loads
