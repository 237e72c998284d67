// SPDX-License-Identifier: GPL-2.0
/* Uses of the uncore for scripts to watch, mostly between marks in the model's trace. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "event.h"
#include "lib/box.h"

#define USAGE	"usage: scenario costs | all-boxes | events FILE | run COMMAND..."

#define NR_BOXES	66
#define NR_READS	100

enum mark {
	MARK_NOTHING,
	MARK_IDLE,
	MARK_READ_CHA,
	MARK_READ_EDC,
	MARK_VISITOR,
	MARK_ALL_BOXES,
};

static void read_often(const struct box_type *type, enum mark mark)
{
	struct box box = box_of(type, 0);
	int fd = box_start(&box, SILENT);

	model_mark(mark);
	for (int i = 0; i < NR_READS; i++)
		event_value(fd);
	model_mark(MARK_NOTHING);
	close(fd);
}

static void visit_a_busy_box(void)
{
	struct box box = box_of(&cha, 0);
	int resident = box_start(&box, CLOCK);

	model_mark(MARK_VISITOR);
	close(box_start(&box, SILENT));
	model_mark(MARK_NOTHING);
	close(resident);
}

static void use_all_boxes(bool check)
{
	int fds[NR_BOXES], nr_fds = 0;

	for (const struct box_type *const *type = box_types; *type; type++) {
		for (int number = 0; number < (*type)->nr_boxes; number++) {
			struct box box = box_of(*type, number);

			fds[nr_fds++] = box_start(&box, CLOCK);
		}
	}
	while (nr_fds--) {
		if (check && !count_rises(fds[nr_fds]))
			errx(1, "box %d of all does not count", nr_fds);
		close(fds[nr_fds]);
	}
}

static void costs(void)
{
	model_mark(MARK_NOTHING);
	read_often(&cha, MARK_READ_CHA);
	read_often(&edc_eclk, MARK_READ_EDC);
	visit_a_busy_box();
	model_mark(MARK_ALL_BOXES);
	use_all_boxes(false);

	file_write("10", "/sys/module/phi_uncore/parameters/poll_ms");
	model_mark(MARK_NOTHING);
	use_all_boxes(false);
	model_mark(MARK_IDLE);
	usleep(200000);
	model_mark(MARK_NOTHING);
}

/* Lines begin "PMU TERMS" or "PMU CONFIG". The marks are 1000 plus the line number. */
static void start_each_event(const char *path)
{
	FILE *list = fopen(path, "r");
	struct box box = { 0 };
	char terms[128];
	int line = 1000;

	if (!list)
		err(1, "%s", path);
	while (fscanf(list, "%31s %127s%*[^\n]", box.pmu, terms) == 2) {
		model_mark(++line);
		close(box_start(&box, "%s%s", terms[0] == '0' ? "config=" : "", terms));
	}
	model_mark(MARK_NOTHING);
}

static int run_with_an_event_open(char **command)
{
	struct box box = box_of(&cha, 0);
	int fd = box_start(&box, CLOCK);
	int status;

	if (!fork()) {
		execvp(command[0], command);
		err(127, "%s", command[0]);
	}
	wait(&status);
	if (!count_rises(fd))
		errx(2, "the event has stopped");
	return WEXITSTATUS(status);
}

int main(int argc, char **argv)
{
	if (argc > 2 && !strcmp(argv[1], "run"))
		return run_with_an_event_open(argv + 2);

	if (argc == 2 && !strcmp(argv[1], "costs"))
		costs();
	else if (argc == 2 && !strcmp(argv[1], "all-boxes"))
		use_all_boxes(true);
	else if (argc == 3 && !strcmp(argv[1], "events"))
		start_each_event(argv[2]);
	else
		errx(2, USAGE);
	return 0;
}
