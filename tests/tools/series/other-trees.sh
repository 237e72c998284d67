#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trees.sh on the sources that "make test" does not fetch.
SERIES_TREES=$(for version in 5.10 6.12 newest; do
	"$PHIVM_BUILD" linux-source $version
done | paste -sd :) exec "$(dirname "$0")/trees.sh"
