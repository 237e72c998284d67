# SPDX-License-Identifier: GPL-2.0
# The devices of the virtual Xeon Phi: configure --with-devices-x86_64=phi
CONFIG_Q35=y
CONFIG_VTD=y
