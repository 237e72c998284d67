# SPDX-License-Identifier: GPL-2.0
# The reports are tested on the host, with the tool as tests/phipmu builds it.
include phipmu/build.mk
