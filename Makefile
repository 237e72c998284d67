# SPDX-License-Identifier: GPL-2.0
#
# The entry point for every job. Paths reach the recipes through the
# environment, so that they may hold spaces and quotes.

include version.mk

PATHS := KDIR OUT KERNEL SIGN_KEY SIGN_CERT CROSS_COMPILE

# A dollar sign in a path is not make's to expand.
$(foreach name,$(PATHS),$(eval override $(name) := $$(value $(name))))
export $(PATHS)

.PHONY: help setup demo test test-all bench lint doc apply revert series upstream
.PHONY: card rpm deb modules kmod-rpm dkms-rpm dkms-deb install dist distclean

help:
	@echo 'make demo                          build and boot a virtual Xeon Phi, and count'
	@echo 'make test [KERNEL=image]           run the suite on it'
	@echo 'make test-all                      add the slow tests and the other kernels'
	@echo 'make bench                         our cost beside that of mainline and PAPI'
	@echo 'make lint | doc                    check the sources; build the manual'
	@echo 'make apply KDIR=tree               patch a kernel tree, whole or not at all'
	@echo 'make revert KDIR=tree              undo that'
	@echo 'make series KDIR=tree OUT=dir      write the patches, and leave the tree alone'
	@echo 'make upstream KDIR=tree OUT=dir    small fixes to a mainline tree, to send'
	@echo 'make modules [KDIR=headers]        the uncore driver out of tree, in OUT or build/'
	@echo 'make kmod-rpm | dkms-rpm | dkms-deb  the same as a package'
	@echo 'make install [PREFIX=] [DESTDIR=]  the tool and the library'
	@echo 'make rpm | deb                     the same as packages, in OUT or build/'
	@echo 'make card CROSS_COMPILE=prefix     those, the tests and the survey for a card'
	@echo 'make dist                          a tarball of the last commit, in OUT or build/'
	@echo 'make distclean                     delete the build cache'

# $(call path,NAME): the variable as one shell word, with a leading ~/ expanded.
path = "$$(printf %s "$$$(1)" | sed "s|^~/|$$HOME/|")"
require = $(if $(value $(1)),,$(error make $@ needs $(1)=$(2)))
out = $(if $(value OUT),$(call path,OUT),build)
headers = $(if $(value KDIR),$(call path,KDIR),"/lib/modules/$$(uname -r)/build")

setup:
	@tools/phivm/setup

demo:
	@tools/phivm/setup machine
	@tools/demo/demo $(if $(value KERNEL),$(call path,KERNEL))

test: setup
	@tests/run $(if $(value KERNEL),--kernel $(call path,KERNEL))

test-all: setup
	@tests/run --all $(if $(value KERNEL),--kernel $(call path,KERNEL))

bench: setup
	@tests/system/bench/bench

lint: setup
	@tools/lint/lint

doc: setup
	@out=$$(tools/phivm/build objects)/doc && \
		sphinx-build -q -W --keep-going Documentation "$$out" && echo "$$out/index.html"

apply revert:
	@$(call require,KDIR,kernel-tree)
	@tools/series/series $@ $(call path,KDIR)

series:
	@$(call require,KDIR,kernel-tree)$(call require,OUT,directory)
	@tools/series/series export $(call path,KDIR) $(call path,OUT)

upstream:
	@$(call require,KDIR,kernel-tree)$(call require,OUT,directory)
	@tools/series/series upstream $(call path,KDIR) $(call path,OUT)

modules kmod-rpm:
	+@tools/packaging/package $@ $(headers) $(out)

rpm deb dkms-rpm dkms-deb:
	@tools/packaging/package $@ $(out)

card:
	@tools/card/build $(out)

install:
	$(MAKE) -C tools/libphipmu install
	$(MAKE) -C tools/phipmu install

dist:
	@mkdir -p $(out)
	@git archive --prefix=phi-pmu-$(VERSION)/ -o $(out)/phi-pmu-$(VERSION).tar.gz HEAD
	@echo $(out)/phi-pmu-$(VERSION).tar.gz

distclean:
	rm -rf "$$(tools/phivm/build cache)"
