// SPDX-License-Identifier: GPL-2.0
/* phipmu profile: run perf on a card or on this machine, and bring the result home. */
#include <ctype.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "card.h"
#include "common/cards.h"
#include "common/formats/elf-facts.h"
#include "common/formats/perf-data.h"
#include "common/formats/profile-result.h"
#include "common/output-file.h"
#include "common/temporary.h"

/* About 500 samples a second from a busy thread; a prime does not beat with a loop. */
#define DEFAULT_PERIOD		"2000003"
#define MD5_DIGITS		32

static const char help[] =
"usage: phipmu profile [--host HOST] [OPTION]... -o RESULT -- PROGRAM [ARGUMENT]...\n"
"Runs PROGRAM under perf, on a card or here, and saves the samples for \"phipmu report\".\n"
"\n"
"  --host HOST          the card as ssh knows it, such as mic0 or root@mic0\n"
"                       (default: this host's card, if it has just one)\n"
"  --local              this machine; the default on a Xeon Phi without a card\n"
"  -o, --output RESULT  the directory to create\n"
"  -e, --event EVENT    as the card's perf takes it (default: cycles, instructions)\n"
"  -c, --count N        events per sample (" DEFAULT_PERIOD " for the default events)\n"
"  -g, --call-graph     record callers too, for the flame graph\n"
"  --system             sample the whole card while PROGRAM runs there\n"
"  --offload            sample the whole card while PROGRAM runs on this host\n"
"  --env NAME=VALUE     set a variable for PROGRAM\n"
"  --perf PATH          the card's perf\n"
"  --ssh-option OPTION  pass -o OPTION to ssh\n"
"\n"
"  phipmu profile --host mic0 --env OMP_NUM_THREADS=240 -o run1 -- ./app input\n"
"  phipmu profile --host root@mic0 --offload -o run2 -- ./host-app\n";

struct request {
	const char *host, *perf, *period;
	char *result;
	bool call_graph, system, offload, local;
	struct words events, environment, ssh_options, command;
};

static bool is_assignment(const char *text)
{
	const char *end = text;

	while (isalnum((unsigned char)*end) || *end == '_')
		end++;
	return end > text && *end == '=' && !isdigit((unsigned char)*text);
}

static const char *parse_period(char *text)
{
	uint64_t period;

	if (!phi_parse_number(phi_trim(text), &period) || !period || period > INT64_MAX)
		usage_error("--count: '%s' is not a positive number", text);
	return text_printf("%llu", (unsigned long long)period);
}

static void choose_card(struct request *request)
{
	static struct card cards[MAX_CARDS];
	int count = find_cards(cards);

	request->local = !count && phi_this_chip() != PHI_OTHER && !request->offload;
	if (request->local)
		return;
	if (!count)
		usage_error("this host has no card; name one with --host");
	if (*cards[0].trouble)
		die("%s", cards[0].trouble);
	if (count > 1 && !*cards[1].trouble)
		usage_error("this host has several cards; name one with --host");
	request->host = cards[0].host;
	if (cards[0].port)
		words_add(&request->ssh_options, text_printf("Port=%d", cards[0].port));
}

static void check_request(struct request *request)
{
	struct stat status;
	size_t length;

	if (request->host && !*request->host)
		usage_error("name the card with --host");
	if (!request->result || !*request->result)
		usage_error("name the result with -o");
	if (!request->command.count)
		usage_error("name a program to run, after --");
	if (request->system && request->offload)
		usage_error("choose one of --system and --offload");
	if (request->local && (request->host || request->offload))
		usage_error("--local goes with neither --host nor --offload");

	for (length = strlen(request->result); length > 1 && request->result[length - 1] == '/';)
		request->result[--length] = '\0';
	if (!lstat(request->result, &status))
		usage_error("%s exists; remove it, or choose another name", request->result);
}

static void parse_request(int argc, char **argv, struct request *request)
{
	static const struct option options[] = {
		{ "host", required_argument, NULL, 'H' },
		{ "local", no_argument, NULL, 'L' },
		{ "output", required_argument, NULL, 'o' },
		{ "event", required_argument, NULL, 'e' },
		{ "count", required_argument, NULL, 'c' },
		{ "call-graph", no_argument, NULL, 'g' },
		{ "system", no_argument, NULL, 'S' },
		{ "offload", no_argument, NULL, 'O' },
		{ "env", required_argument, NULL, 'E' },
		{ "perf", required_argument, NULL, 'P' },
		{ "ssh-option", required_argument, NULL, 'X' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	int option;

	while ((option = next_option(argc, argv, "+o:e:c:gh", options, help)) != -1) {
		switch (option) {
		case 'H':
			request->host = phi_trim(optarg);
			break;
		case 'L':
			request->local = true;
			break;
		case 'o':
			request->result = optarg;
			break;
		case 'e':
			words_add(&request->events, phi_trim(optarg));
			break;
		case 'c':
			request->period = parse_period(optarg);
			break;
		case 'g':
			request->call_graph = true;
			break;
		case 'S':
			request->system = true;
			break;
		case 'O':
			request->offload = true;
			break;
		case 'E':
			if (!is_assignment(optarg))
				usage_error("--env: '%s' is not NAME=VALUE", optarg);
			words_add(&request->environment, optarg);
			break;
		case 'P':
			request->perf = optarg;
			break;
		case 'X':
			words_add(&request->ssh_options, optarg);
			break;
		}
	}
	words_extend(&request->command, (const char *const *)argv + optind);
	check_request(request);
	if (!request->host && !request->local)
		choose_card(request);
	if (request->local)
		request->host = phi_host();
	if (!request->events.count) {
		words_add(&request->events, "cycles", "instructions");
		request->period = request->period ?: DEFAULT_PERIOD;
	}
}

/* Only options that the perf of Linux 2.6.34 has. */
static char *perf_options(const struct request *request)
{
	struct words options = {};
	char *line;

	for (size_t i = 0; i < request->events.count; i++)
		words_add(&options, "-e", request->events.word[i]);
	if (request->period)
		words_add(&options, "-c", request->period);
	if (request->call_graph)
		words_add(&options, "-g");
	if (request->system || request->offload)
		words_add(&options, "-a");
	line = shell_quote(options.word);
	free(options.word);
	return line;
}

static char *export_line(const struct request *request)
{
	struct words export = {};
	char *line;

	words_add(&export, request->environment.count ? "export" : ":");
	words_extend(&export, request->environment.word);
	line = shell_quote(export.word);
	free(export.word);
	return line;
}

/* Without @checksum, any content will do. */
static bool card_has(const char *program, const char *checksum)
{
	return !strcmp(card_call(WORDS("look_for", program, checksum)), "present");
}

static bool card_has_same(const char *path)
{
	struct producer md5sum = producer_start(WORDS("md5sum"), open_or_fail(path, O_RDONLY));
	char checksum[MD5_DIGITS + 1] = "";
	bool complete = fgets(checksum, sizeof(checksum), md5sum.output);

	if (producer_finish(md5sum) || !complete)
		die("cannot read %s", path);
	return card_has(path, checksum);
}

/* The program's name on the card, where it is copied if need be. To be freed. */
static char *place_program(const struct request *request, const char *directory,
			   const char *workspace, bool card_is_k1om)
{
	const char *program = request->command.word[0];
	bool relative = strchr(program, '/') && *program != '/';
	char *path = relative ? text_printf("%s/%s", directory, program) : text_printf("%s", program);
	bool here = strchr(program, '/') && !access(program, R_OK);
	struct elf_facts elf;
	bool foreign = here && elf_read_facts(program, &elf) && elf.for_k1om != card_is_k1om;
	char *copy;

	if (!here || foreign) {
		if (card_has(path, NULL) && !(foreign && card_has_same(path)))
			return path;
		if (foreign)
			die("%s is not built for %s%s", program, request->host,
			    card_is_k1om ? "; compile it for k1om, or use --offload" : "");
		die("cannot find %s %s %s", program,
		    strchr(program, '/') ? "here or on" : "on the PATH of", request->host);
	}
	if (card_has_same(path))
		return path;

	free(path);
	copy = text_printf("%s/bin%s", workspace, strrchr(program, '/'));
	card_finish_transfer(card_spawn("cat >\"$1\" && chmod 700 \"$1\"", WORDS(copy),
					open_or_fail(program, O_RDONLY), INHERIT), program);
	return copy;
}

/* A call of any length reaches the card through a file, whatever the login shell is. */
static pid_t start_job(const char *workspace, const char *const *call, int input, int output)
{
	char *line = shell_quote(call);

	card_call(WORDS("write_job", card_functions, line));
	free(line);
	return card_spawn("exec sh \"$1/job\"", WORDS(workspace), input, output);
}

static void wait_for_job(pid_t job)
{
	if (wait_for_exit(job) != WAIT_INTERRUPTED)
		return;
	notice("stopping, to save the samples so far");
	card_call(WORDS("interrupt"));
	if (wait_for_exit(job) == WAIT_INTERRUPTED)
		terminate(job);
}

static int report_cut_short(void)
{
	notice("the recording ended before the program did; see perf.log in the result");
	return EXIT_FAILURE;
}

static int run_native(const struct request *request, const char *workspace, bool card_is_k1om)
{
	char *options = perf_options(request), *export = export_line(request);
	char *directory = get_current_dir_name(), *program;
	struct words call = {};
	const char *status;

	if (!directory)
		die("cannot name the current directory: %m");
	program = place_program(request, directory, workspace, card_is_k1om);
	words_add(&call, "record_program", directory, request->perf, options, export, program);
	words_extend(&call, request->command.word + 1);
	wait_for_job(start_job(workspace, call.word, INHERIT, INHERIT));
	free(call.word);
	free(program);
	free(options);
	free(export);
	free(directory);

	status = card_call(WORDS("finish_recording", request->host));
	if (interrupt_signal)
		return EXIT_SIGNALLED + interrupt_signal;
	return *status ? atoi(status) : report_cut_short();
}

static int run_on_host(const struct request *request, const char *images)
{
	char *script = text_printf("%s\nsave_images \"$1\" -O $PPID", card_functions);
	pid_t saver = spawn(WORDS("sh", "-c", script, "sh", images), INHERIT, INHERIT);
	struct words variables = {};
	pid_t program;
	int status;

	free(script);
	words_add(&variables, "AMPLXE_COI_DEBUG_SUPPORT=TRUE");
	words_extend(&variables, request->environment.word);
	program = spawn_with(request->command.word, variables.word);
	free(variables.word);
	while ((status = wait_for_exit(program)) == WAIT_INTERRUPTED) {
		if (!interrupt_from_terminal)
			kill(program, interrupt_signal);
	}
	terminate(saver);
	return status;
}

static int run_offload(const struct request *request, const char *workspace, const char *images)
{
	char *options = perf_options(request);
	int status = EXIT_FAILURE;
	int hold[2], replies[2];
	pid_t job;

	make_pipe(hold);
	make_pipe(replies);
	job = start_job(workspace, WORDS("record_offload", request->perf, options), hold[0],
			replies[1]);
	free(options);
	if (card_read_reply(replies[0]))
		status = run_on_host(request, images);
	close(hold[1]);
	wait_for_job(job);
	close(replies[0]);
	if (!*card_call(WORDS("finish_recording", request->host)) && !interrupt_signal)
		return report_cut_short();
	return status;
}

static void fetch_result(const char *workspace, const char *destination)
{
	int archive[2];
	pid_t sender, receiver;

	make_pipe(archive);
	sender = card_spawn("cd \"$1/result\" && exec tar -chf - .", WORDS(workspace),
			    open_or_fail("/dev/null", O_RDONLY), archive[1]);
	receiver = spawn_shielded(WORDS("tar", "-xmf", "-", "--no-same-owner",
					"--no-same-permissions", "--no-overwrite-dir",
					"--no-unquote", "-C", destination), archive[0], INHERIT);
	card_finish_transfer(receiver, "the result");
	card_finish_transfer(sender, "the result");
}

static void check_samples(const struct request *request, const char *workspace, const char *staging)
{
	char *samples = text_printf("%s/perf.data", staging);
	char *log = text_printf("%s/perf.log", staging);
	bool whole = perf_data_is_whole(samples);

	if (!whole)
		wait_for_exit(spawn(WORDS("cat", "--", log), INHERIT, dup(STDERR_FILENO)));
	free(samples);
	free(log);
	if (!whole)
		die("perf did not finish on %s; no result. If %.*s there ran full, use a larger -c",
		    request->host, (int)(phi_file_name(workspace) - workspace), workspace);
}

/* "info" gets its name last, so what a kill leaves half copied is no result. */
static void publish(const char *staging, const char *result)
{
	char *draft = text_printf("%s/info.new", staging), *info = text_printf("%s/info", staging);
	struct stat status;
	bool failed;

	/* As mkdir would have made it. Some file systems have no modes. */
	if (!stat(staging, &status))
		chmod(staging, new_mode(0777) | (status.st_mode & S_ISGID));
	if (rename(draft, info))
		die("cannot create %s: %m", info);
	failed = rename(staging, result);
	if (failed)
		notice("cannot create %s: %m; the result is in %s", result, staging);
	temporary_directory_keep(staging);
	free(draft);
	free(info);
	if (failed)
		exit(EXIT_FAILURE);
}

int profile_main(int argc, char **argv)
{
	static struct request request = { .perf = "perf" };
	const char *staging, *scratch;
	char *workspace, *images, *format;
	bool card_is_k1om;
	int status;

	parse_request(argc, argv, &request);
	catch_interrupts();
	/* Only a trial, since a kill would leave it behind. */
	temporary_directory_remove(temporary_directory(request.result));
	scratch = temporary_directory(SCRATCH_PREFIX);
	images = text_printf("%s/images", scratch);
	format = text_printf(PROFILE_MAGIC " %d", PROFILE_VERSION);

	card_connect(request.host, request.local ? NULL : &request.ssh_options, scratch);
	card_is_k1om = !strcmp(card_call(WORDS("check_card", request.host, request.perf,
					       request.system || request.offload ? "card" : "task")),
			       "k1om");
	workspace = text_printf("%s", card_call(WORDS("open_workspace", format)));

	status = request.offload ? run_offload(&request, workspace, images) :
				   run_native(&request, workspace, card_is_k1om);

	staging = temporary_directory(request.result);
	fetch_result(workspace, staging);
	check_samples(&request, workspace, staging);
	/* The host's copies replace the card's, which may be stripped. */
	if (!access(images, F_OK) &&
	    wait_for_exit(spawn_shielded(WORDS("cp", "-Rf", "--", images, staging), INHERIT, INHERIT)))
		notice("cannot save this host's copies of the offload images");
	publish(staging, request.result);
	notice("saved %s; \"phipmu report\" reads it", request.result);
	free(workspace);
	free(images);
	free(format);
	return status;
}
