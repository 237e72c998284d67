# SPDX-License-Identifier: GPL-2.0
include tools/phipmu/build.mk
