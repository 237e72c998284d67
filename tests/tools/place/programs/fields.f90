! SPDX-License-Identifier: GPL-2.0
program fields
  use, intrinsic :: iso_c_binding
  implicit none
  interface
    subroutine use_array(name, array, bytes, passes) bind(c)
      import
      character(kind=c_char) :: name(*)
      real(c_double) :: array(*)
      integer(c_size_t), value :: bytes
      integer(c_int), value :: passes
    end subroutine
  end interface
  integer(c_size_t), parameter :: n = 2**18
  real(c_double), allocatable :: cold(:), hot(:)
  real(c_double) :: shared(n)
  common /block/ shared

  allocate(cold(n))
  allocate(hot(n)) ! the field
  call use_array('cold' // c_null_char, cold, 8 * n, 1)
  call use_array('allocate' // c_null_char, hot, 8 * n, 8)
  call use_array('common' // c_null_char, shared, 8 * n, 6)
end program
