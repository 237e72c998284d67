# SPDX-License-Identifier: GPL-2.0

%global _build_id_links none
%global tool_flags O="$PWD/objects" CFLAGS="%{optflags} -fPIE" LDFLAGS="%{?__global_ldflags}"

Name:		phi-pmu
Version:	@VERSION@
Release:	1%{?dist}
Summary:	Performance counters of Intel Xeon Phi
License:	GPL-2.0-only
Group:		Development/Tools
Source0:	phi-pmu-%{version}.tar.gz
ExclusiveArch:	x86_64
BuildRequires:	gcc
BuildRequires:	make
BuildRequires:	elfutils-devel
BuildRequires:	jansson-devel
BuildRequires:	libpfm-devel
BuildRequires:	numactl-devel
BuildRequires:	zlib-devel

%description
A tool and a library for the performance counters of Intel Xeon Phi.

%package -n phipmu
Summary:	Tool for the performance counters of Intel Xeon Phi
Group:		Development/Tools

%description -n phipmu
The phipmu tool says why counting fails on a Xeon Phi, translates its events,
measures and profiles programs, and puts their hot arrays in MCDRAM.

%package -n libphipmu
Summary:	Library that counts hardware events on Intel Xeon Phi
License:	GPL-2.0-only OR BSD-2-Clause
Group:		System/Libraries

%description -n libphipmu
With this library, a program counts hardware events around its own code,
without root and mostly without a system call.

%package -n libphipmu-devel
Summary:	Header and manual of the Xeon Phi counter library
License:	GPL-2.0-only OR BSD-2-Clause
Group:		Development/Libraries
Requires:	libphipmu%{?_isa} = %{version}-%{release}

%description -n libphipmu-devel
The header, man pages and examples for programs that use libphipmu.

%prep
%setup -q

%build
make -C tools/libphipmu %{?_smp_mflags} %{tool_flags}
make -C tools/phipmu %{?_smp_mflags} %{tool_flags} LDLIBS=-pie

%install
for part in libphipmu phipmu; do
	make -C tools/$part install %{tool_flags} LDLIBS=-pie DESTDIR=%{buildroot} PREFIX=%{_prefix} \
		LIBDIR=%{_libdir}
done
rm %{buildroot}%{_libdir}/libphipmu.a
# Where there is no debuginfo package to take the symbols.
%if %{undefined _enable_debug_packages}
strip --strip-unneeded %{buildroot}%{_bindir}/phipmu %{buildroot}%{_libdir}/*.so.%{version} \
	%{buildroot}%{_prefix}/libexec/phipmu/*.so
%endif

%check
%{buildroot}%{_bindir}/phipmu explain --cpu knc cycles

%post -n libphipmu -p /sbin/ldconfig

%postun -n libphipmu -p /sbin/ldconfig

%files -n phipmu
%license COPYING
%{_bindir}/phipmu
%{_prefix}/libexec/phipmu
%{_datadir}/phipmu
%{_datadir}/bash-completion/completions/phipmu
%{_mandir}/man1/phipmu.1*

%files -n libphipmu
%license COPYING tools/libphipmu/LICENSE
%{_libdir}/libphipmu*.so.*

%files -n libphipmu-devel
%{_includedir}/phipmu.*
%{_libdir}/libphipmu*.so
%{_libdir}/pkgconfig/phipmu.pc
%{_mandir}/man3/*.3*
%doc %{_datadir}/doc/phipmu

%changelog
* @DATE@ phi-pmu <phi-pmu@example.org> - @VERSION@-1
- Built from the project's sources.
