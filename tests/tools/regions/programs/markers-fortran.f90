! SPDX-License-Identifier: GPL-2.0
! Written for LIKWID, and compiled with its module.
program markers
  use likwid
  implicit none
  integer, volatile :: total
  integer :: j

  call likwid_markerInit()
  call likwid_markerStartRegion('loop  ')
  do j = 1, 100000
    total = j
  end do
  call likwid_markerStopRegion('loop')
  call likwid_markerClose()
end program
