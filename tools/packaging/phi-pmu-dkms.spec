# SPDX-License-Identifier: GPL-2.0

Name:		phi-pmu-dkms
Version:	@VERSION@
Release:	1
Summary:	Uncore performance counters of Intel Xeon Phi x200, built by DKMS
License:	GPLv2
Source0:	phi-pmu-%{version}.tar.gz
BuildArch:	noarch
Requires:	dkms
Requires(preun):	dkms

%description
The phi_uncore module gives perf the CHA, EDC, memory controller, PCIe, power
unit and UBOX counters of Knights Landing and Knights Mill. DKMS builds it for
each kernel whose headers are installed.

%prep
%setup -q -n phi-pmu-%{version}

%install
mkdir -p %{buildroot}/usr/src
cp -r . %{buildroot}/usr/src/phi-pmu-%{version}
install -D -m 644 phi-pmu.conf %{buildroot}/etc/modprobe.d/phi-pmu.conf

# Last of all, so that in an update it follows the old package's removal.
# A kernel may be one that the module is not for; DKMS says so.
%posttrans
dkms add -m phi-pmu -v %{version} || :
for kernel in /lib/modules/*; do
	[ ! -d "$kernel/build" ] ||
		dkms install -m phi-pmu -v %{version} -k "$(basename "$kernel")" || :
done

%preun
dkms remove -m phi-pmu -v %{version} --all || :

%files
/usr/src/phi-pmu-%{version}
%config(noreplace) /etc/modprobe.d/phi-pmu.conf
