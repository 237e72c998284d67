// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <string.h>

#include "base/base.h"
#include "text.h"

int phi_print_name(FILE *out, const char *name)
{
	int width = 0;

	while (*name) {
		unsigned char byte = *name;
		int length = byte < ' ' || byte == 0x7f ? 0 : phi_utf8_length(name);

		if (out && length)
			fwrite(name, 1, length, out);
		else if (out)
			fprintf(out, "\\x%02x", byte);
		width += length ? 1 : strlen("\\xNN");
		name += length ?: 1;
	}
	return width;
}

int phi_flush_report(FILE *out)
{
	if (fflush(out) || ferror(out))
		return phi_fail(errno ?: EIO, PHI_E_REPORT_NOT_WRITTEN);
	return 0;
}
