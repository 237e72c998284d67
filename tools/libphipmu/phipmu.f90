! SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
!
! libphipmu's regions for Fortran 2003. Compile this file with your program, since a
! compiled module serves only the compiler that made it.
!
! Each optional status gets 0 or a negative errno value, and phipmu_error() says why.
module phipmu
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: phipmu_regions_open, phipmu_regions_close, phipmu_region_begin, phipmu_region_end
  public :: phipmu_error

  interface
    integer(c_int) function c_open(events) bind(c, name='phipmu_regions_open')
      import :: c_int, c_ptr
      type(c_ptr), value :: events
    end function

    subroutine c_close() bind(c, name='phipmu_regions_close')
    end subroutine

    integer(c_int) function c_begin(name) bind(c, name='phipmu_region_begin')
      import :: c_int, c_char
      character(kind=c_char), intent(in) :: name(*)
    end function

    integer(c_int) function c_end(name) bind(c, name='phipmu_region_end')
      import :: c_int, c_char
      character(kind=c_char), intent(in) :: name(*)
    end function

    type(c_ptr) function c_error() bind(c, name='phipmu_error')
      import :: c_ptr
    end function

    integer(c_size_t) function c_length(text) bind(c, name='strlen')
      import :: c_size_t, c_ptr
      type(c_ptr), value :: text
    end function
  end interface

contains

  ! On the stack: trim() and // would allocate inside the region.
  pure subroutine to_c(text, copy)
    character(*), intent(in) :: text
    character(kind=c_char), intent(out) :: copy(len(text) + 1)
    integer :: i, length

    length = len_trim(text)
    do i = 1, length
      copy(i) = text(i:i)
    end do
    copy(length + 1) = c_null_char
  end subroutine

  subroutine phipmu_regions_open(events, status)
    character(*), intent(in), optional :: events
    integer, intent(out), optional :: status
    character(kind=c_char), allocatable, target :: copy(:)
    integer :: outcome

    if (present(events)) then
      allocate(copy(len(events) + 1))
      call to_c(events, copy)
      outcome = c_open(c_loc(copy))
    else
      outcome = c_open(c_null_ptr)
    end if
    if (present(status)) status = outcome
  end subroutine

  subroutine phipmu_regions_close()
    call c_close()
  end subroutine

  subroutine phipmu_region_begin(name, status)
    character(*), intent(in) :: name
    integer, intent(out), optional :: status
    character(kind=c_char) :: copy(256)
    integer :: outcome

    call to_c(name(:min(len(name), size(copy) - 1)), copy)
    outcome = c_begin(copy)
    if (present(status)) status = outcome
  end subroutine

  subroutine phipmu_region_end(name, status)
    character(*), intent(in) :: name
    integer, intent(out), optional :: status
    character(kind=c_char) :: copy(256)
    integer :: outcome

    call to_c(name(:min(len(name), size(copy) - 1)), copy)
    outcome = c_end(copy)
    if (present(status)) status = outcome
  end subroutine

  function phipmu_error() result(message)
    character(400) :: message
    character(kind=c_char), pointer :: letters(:)
    type(c_ptr) :: text
    integer :: i

    text = c_error()
    call c_f_pointer(text, letters, [c_length(text)])
    message = ''
    do i = 1, min(size(letters), len(message))
      message(i:i) = letters(i)
    end do
  end function
end module
