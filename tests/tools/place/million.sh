#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
ALLOCATIONS=1000000 exec "$(dirname "$0")/host.sh"
