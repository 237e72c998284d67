// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "timeline.h"
#include "topology/topology.h"

/* In one piece and without a buffer, of which a child would get a copy. */
struct piece {
	FILE *out;
	char *text;
	size_t size;
};

static int write_piece(int fd, struct piece *piece)
{
	bool is_whole = !fclose(piece->out);

	errno = ENOSPC;
	is_whole = is_whole && write(fd, piece->text, piece->size) == (ssize_t)piece->size;
	free(piece->text);
	return is_whole ? 0 : phi_fail(errno, PHI_E_REPORT_NOT_WRITTEN);
}

int phi_timeline_open(const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), error;
	struct piece piece;

	piece.out = fd < 0 ? NULL : open_memstream(&piece.text, &piece.size);
	if (piece.out) {
		fprintf(piece.out, "{\"format\": \"phipmu-timeline\", \"version\": 1, \"tsc_khz\": %" PRIu64,
			(uint64_t)(phi_ticks_per_second() / 1000));
		fprintf(piece.out, ", \"start_tsc\": %" PRIu64 ", \"pid\": %d, \"host\": ", phi_ticks(),
			getpid());
		phi_print_json_text(piece.out, phi_host());
		fprintf(piece.out, phi_rank() < 0 ? "}\n" : ", \"rank\": %d}\n", phi_rank());
	}
	error = piece.out ? write_piece(fd, &piece) : phi_fail(errno, PHI_E_CALL_FAILED, .subject = path);
	if (error && fd >= 0)
		close(fd);
	return error ?: fd;
}

int phi_timeline_write(int fd, int thread, struct phi_calls *calls)
{
	int size = __atomic_load_n(&calls->size, __ATOMIC_ACQUIRE);
	const struct phi_call *call = &calls->at[calls->written];
	struct piece piece;

	calls->written = size;
	piece.out = open_memstream(&piece.text, &piece.size);
	if (!piece.out)
		return phi_fail(errno, PHI_E_REPORT_NOT_WRITTEN);
	for (; call < calls->at + size; call++) {
		fprintf(piece.out, "[%d, %" PRIu64 ", %" PRIu64 ", ", thread, call->begin, call->end);
		phi_print_json_text(piece.out, call->name);
		fputs("]\n", piece.out);
	}
	return write_piece(fd, &piece);
}
