#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
exec "$(dirname "$0")/rerun" -j1 libphipmu-knl libphipmu-knc phipmu-knl phipmu-knc \
	capture-command profile-recording place
