#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# tools/card/card-kernel on scratch copies of an MPSS host's files.
. "$(dirname "$0")/../../harness/lib/tap.sh"

RELEASE=2.6.38.8+mpss3.5.1
host='my host'
boot=$host/usr/share/mpss/boot

card_kernel() {
	"$PROJECT/tools/card/card-kernel" --root "$host" "$@"
}

# make_image FILE RELEASE [MAGIC]: a boot header with one setup sector and a 64-byte kernel.
make_image() {
	perl -e 'print pack "\@497 C \@500 V \@514 a4 \@526 v \@584 V \@768 Z* \@1028 H6 a57",
		1, 4, "HdrS", 256, 4, "$ARGV[0] (builder) #1", @ARGV[1, 2]' \
		"$2" "${3-1f8b08}" "code of $1" >"$1"
	echo "ffffffff81000000 T _text
# $1" >"$1.map"
}

# make_module ROOT FOLDER RELEASE
make_module() {
	mkdir -p "$1/lib/modules/$2/extra"
	printf 'license=GPL\0vermagic=%s SMP mod_unload \0' "$3" >"$1/lib/modules/$2/extra/micscif.ko"
}

# As MPSS 3 installs itself: the configured names are links to versioned files.
make_mpss3() {
	mkdir -p "$host/etc/mpss" "$boot" "$host/var/mpss/mic0"
	echo 'CommonDir /var/mpss/common' >"$host/etc/mpss/default.conf"
	cat >"$host/etc/mpss/mic0.conf" <<-END
		Include default.conf
		Include "conf.d/*.conf"
		Base CPIO /usr/share/mpss/boot/initramfs.cpio.gz
		MicDir /var/mpss/mic0
		# OSimage /elsewhere /elsewhere.map
		OSimage /usr/share/mpss/boot/bzImage /usr/share/mpss/boot/System.map
	END
	make_image "$boot/intel" $RELEASE
	ln -s intel "$boot/bzImage"
	ln -s intel.map "$boot/System.map"
	make_module base $RELEASE $RELEASE
	(cd base && find . | cpio --quiet -o -H newc) | gzip >"$boot/initramfs.cpio.gz"
	make_image new $RELEASE
}

snapshot() {
	find "$host" -printf '%p %y %l\n' -type f -exec cksum {} + | sort
}

# expect_refusal REGEX ARGUMENT...
expect_refusal() {
	refusal=$1 before=$(snapshot)
	shift
	expect_status 1 card_kernel "$@"
	expect_match "$output" "$refusal"
	expect_equal "$(snapshot)" "$before"
}

installs_on_mpss_3_and_rolls_back_step_by_step() {
	make_mpss3
	make_image newer $RELEASE
	original=$(snapshot)
	expect_status 0 card_kernel install new new.map
	cmp new "$boot/bzImage"
	cmp new.map "$boot/System.map"
	first=$(snapshot)
	expect_status 0 card_kernel install newer newer.map
	cmp newer "$boot/bzImage"
	expect_match "$(card_kernel status | xargs)" 'release: 2.6.38.8\+mpss3.5.1 .* kept: 2$'

	expect_status 0 card_kernel rollback
	expect_equal "$(snapshot)" "$first"
	expect_status 0 card_kernel rollback
	expect_equal "$(snapshot)" "$original"
	expect_refusal 'no earlier kernel' rollback
}

installs_on_mpss_2_1() {
	mkdir -p "$host/etc/sysconfig/mic" "$host/lib/firmware/mic"
	echo 'BootOnStart Enabled' >"$host/etc/sysconfig/mic/mic0.conf"
	make_module "$host/opt/intel/mic/filesystem/base" 2.6.34.11-g65c0cd9 2.6.34.11-g65c0cd9
	make_image "$host/lib/firmware/mic/uos.img" 2.6.34.11-g65c0cd9
	original=$(snapshot)
	make_image new 2.6.34.11
	expect_refusal 'modules are for 2.6.34.11-g65c0cd9' install new
	make_image new 2.6.34.11-g65c0cd9
	expect_status 0 card_kernel install new
	cmp new "$host/lib/firmware/mic/uos.img"
	expect_status 0 card_kernel rollback
	expect_equal "$(snapshot)" "$original"
}

installing_twice_keeps_the_way_back() {
	make_mpss3
	card_kernel install new new.map >/dev/null
	once=$(snapshot)
	expect_status 0 card_kernel install new new.map
	expect_equal "$(snapshot)" "$once"
}

refuses_a_release_that_the_modules_are_not_for() {
	make_mpss3
	for other in 2.6.38.8+ 2.6.38.8+mpss3.5.10 $RELEASE-dirty; do
		make_image other "$other"
		expect_refusal 'modules are for 2.6.38.8\+mpss3.5.1;' install other other.map
	done
	make_module "$host/var/mpss/mic0" $RELEASE-dirty $RELEASE
	expect_refusal 'dirty holds modules for 2.6.38.8\+mpss3.5.1$' install other other.map
}

accepts_a_new_release_with_rebuilt_modules() {
	make_mpss3
	make_image other 2.6.38.8-mine
	make_module "$host/var/mpss/common" 2.6.38.8-mine 2.6.38.8-mine
	expect_status 0 card_kernel install other other.map
}

refuses_what_is_not_a_whole_kernel() {
	make_mpss3
	head -c 1060 new >short
	: >empty
	expect_refusal 'absent is not a file' install absent new.map
	expect_refusal 'empty is not a bzImage' install empty new.map
	expect_refusal 'new.map is not a bzImage' install new.map new
	expect_refusal 'short is cut short' install short new.map
	expect_refusal 'needs the image.s System.map' install new
	expect_refusal 'empty is not a System.map' install new empty
}

refuses_a_compression_that_mpss_3_does_not_boot() {
	make_mpss3
	make_image xz $RELEASE fd377a
	expect_refusal 'not compressed with gzip' install xz xz.map
}

refuses_when_there_is_no_image_to_replace() {
	make_mpss3
	rm "$boot/bzImage"
	expect_refusal 'bzImage, which mic0 is set to boot, is missing' install new new.map
	sed -i /^OSimage/d "$host/etc/mpss/mic0.conf"
	expect_refusal 'mic0.conf names no OSimage' install new new.map
}

refuses_when_it_cannot_see_the_modules() {
	make_mpss3
	mkdir nothing
	expect_refusal 'no module in nothing' install --modules nothing new new.map
	rm "$boot/initramfs.cpio.gz"
	expect_refusal 'cannot read the card.s files' install new new.map
	expect_status 0 card_kernel install --modules base new new.map
}

follows_the_settings_of_the_named_card() {
	make_mpss3
	expect_refusal 'mic1 has no settings' --card mic1 status
	cp "$boot/intel" "$host/own"
	cp "$boot/intel.map" "$host/own.map"
	cp -r base "$host/base"
	printf '\r\n  osimage\t/own /own.map\r\nBASE DIR /base\r\n' >"$host/etc/mpss/mic1.conf"
	expect_status 0 card_kernel --card mic1 install new new.map
	cmp new "$host/own"
	cmp "$boot/intel" "$boot/bzImage"
}

image_in_use() {
	card_kernel status | sed -n "s|^image: *$host||p"
}

follows_includes_and_quotes() {
	make_mpss3
	cp "$boot/intel" "$host/my #1"
	cp "$boot/intel" "$host/site"
	mkdir "$host/etc/mpss/conf.d"
	echo 'OSimage "/my #1" /map # mine' >"$host/etc/mpss/conf.d/mine.conf"
	expect_equal "$(image_in_use)" /usr/share/mpss/boot/bzImage
	sed -i /^OSimage/d "$host/etc/mpss/mic0.conf"
	expect_equal "$(image_in_use)" '/my #1'

	echo 'Include /site.conf' >>"$host/etc/mpss/mic0.conf"
	echo 'OSimage /site /map' >"$host/site.conf"
	expect_equal "$(image_in_use)" /site
	echo 'Include mic0.conf' >>"$host/site.conf"
	expect_refusal 'more than 16 levels deep' status
}

a_failed_copy_changes_nothing() {
	make_mpss3
	head -c 100000 /dev/zero >>new
	original=$(snapshot)
	(ulimit -f 16 && ! card_kernel install new new.map 2>errors)
	expect_match "$(cat errors)" 'File size limit|too large'
	expect_equal "$(snapshot)" "$original"
}

kill_install_between_its_files() {
	ln -P "$boot/System.map" "$boot/System.map.old.1"
	ln -P "$boot/bzImage" "$boot/bzImage.old.1"
	cp --remove-destination new.map "$boot/System.map"
}

rolls_back_an_install_that_was_killed_between_its_files() {
	make_mpss3
	original=$(snapshot)
	kill_install_between_its_files
	expect_status 0 card_kernel rollback
	expect_equal "$(snapshot)" "$original"
}

repeating_a_killed_install_keeps_the_old_pair() {
	make_mpss3
	original=$(snapshot)
	kill_install_between_its_files
	expect_status 0 card_kernel install new new.map
	cmp new "$boot/bzImage"
	expect_status 0 card_kernel rollback
	expect_equal "$(snapshot)" "$original"
}

reads_the_release_of_a_real_image() {
	make_mpss3
	cp --remove-destination "$("$PHIVM_BUILD" kernel stock)" "$boot/bzImage"
	expect_equal "$(card_kernel status | sed -n 's/^release: //p')" \
		"$("$PHIVM_BUILD" release stock)"
}

run_tests installs_on_mpss_3_and_rolls_back_step_by_step installs_on_mpss_2_1 \
	installing_twice_keeps_the_way_back refuses_a_release_that_the_modules_are_not_for \
	accepts_a_new_release_with_rebuilt_modules refuses_what_is_not_a_whole_kernel \
	refuses_a_compression_that_mpss_3_does_not_boot refuses_when_there_is_no_image_to_replace \
	refuses_when_it_cannot_see_the_modules follows_the_settings_of_the_named_card \
	follows_includes_and_quotes a_failed_copy_changes_nothing \
	rolls_back_an_install_that_was_killed_between_its_files \
	repeating_a_killed_install_keeps_the_old_pair reads_the_release_of_a_real_image
