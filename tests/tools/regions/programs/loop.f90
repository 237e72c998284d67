! SPDX-License-Identifier: GPL-2.0
! Three calls of a loop with 100000 branches, under a name that is padded with spaces.
program loop
  use phipmu
  implicit none
  character(20) :: name = 'loop'
  integer, volatile :: total
  integer :: i, j, status

  call phipmu_regions_open('branches', status)
  if (status /= 0) error stop
  do i = 1, 3
    call phipmu_region_begin(name)
    do j = 1, 100000
      total = j
    end do
    call phipmu_region_end('loop')
  end do
  call phipmu_region_end('never', status)
  if (status < 0) print '(a)', trim(phipmu_error())
  call phipmu_regions_close()
end program
