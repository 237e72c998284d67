// SPDX-License-Identifier: GPL-2.0
/* What Debian's static libraries expect of glibc, so that they link with musl. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define UNUSED __attribute__((__unused__))

int __vfprintf_chk(FILE *out, int flag UNUSED, const char *format, va_list arguments)
{
	return vfprintf(out, format, arguments);
}

int __vsnprintf_chk(char *text, size_t size, int flag UNUSED, size_t room UNUSED,
		    const char *format, va_list arguments)
{
	return vsnprintf(text, size, format, arguments);
}

#define WITH_ARGUMENTS(call)			\
({						\
	va_list arguments;			\
	int length;				\
						\
	va_start(arguments, format);		\
	length = call;				\
	va_end(arguments);			\
	length;					\
})

int __fprintf_chk(FILE *out, int flag UNUSED, const char *format, ...)
{
	return WITH_ARGUMENTS(vfprintf(out, format, arguments));
}

int __snprintf_chk(char *text, size_t size, int flag UNUSED, size_t room UNUSED,
		   const char *format, ...)
{
	return WITH_ARGUMENTS(vsnprintf(text, size, format, arguments));
}

int __sprintf_chk(char *text, int flag UNUSED, size_t room UNUSED, const char *format, ...)
{
	return WITH_ARGUMENTS(vsprintf(text, format, arguments));
}

void *__memcpy_chk(void *to, const void *from, size_t size, size_t room UNUSED)
{
	return memcpy(to, from, size);
}

char *__strcat_chk(char *to, const char *from, size_t room UNUSED)
{
	return strcat(to, from);
}

char *__strncpy_chk(char *to, const char *from, size_t size, size_t room UNUSED)
{
	return strncpy(to, from, size);
}
