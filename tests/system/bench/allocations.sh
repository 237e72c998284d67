#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What "phipmu place" adds to an allocation, on a machine with one CPU.
set -e

program=$(dirname "$0")/programs/allocations

"$program" plain
phipmu place -c 199 -o /tmp/plan -- "$program" profiled | grep ^profiled
phipmu place --apply /tmp/plan -- "$program" placed 2>/dev/null
echo 'phipmu-plan 1' >/tmp/plan
phipmu place --apply /tmp/plan -- "$program" passed 2>/dev/null
