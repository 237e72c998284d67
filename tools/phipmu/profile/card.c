// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "card.h"

#define REPLY_PREFIX		"phipmu-reply "

asm(".pushsection .rodata\n"
	".globl card_functions\n"
	"card_functions: .incbin \"profile/card.sh\"\n"
	".byte 0\n"
	".popsection");

static struct {
	const char *host;
	char *socket;
	pid_t ssh;
	int requests, replies;
	bool answered;
} card;

const char *card_read_reply(int fd)
{
	static char line[sizeof(REPLY_PREFIX) + PATH_MAX];
	size_t length = 0;

	while (wait_for_input(fd) && read(fd, &line[length], 1) == 1) {
		if (line[length] != '\n') {
			length += length < sizeof(line) - 1;
			continue;
		}
		line[length] = '\0';
		length = 0;
		/* The rest is from keep_alive() and login scripts. */
		if (!strncmp(line, REPLY_PREFIX, strlen(REPLY_PREFIX)))
			return line + strlen(REPLY_PREFIX);
	}
	return NULL;
}

static void disconnect(void)
{
	const char *reply = "";

	if (!card.ssh)
		return;
	close(card.requests);
	while (card.answered && reply && strcmp(reply, "closed"))
		reply = card_read_reply(card.replies);
	terminate(card.ssh);
}

static pid_t start_ssh(const struct words *ssh_options, int input, int output)
{
	struct words ssh = {};
	pid_t pid;

	/* An option's first value holds, so the user overrides only the last ones. */
	words_add(&ssh, "ssh", "-T", "-S", card.socket, "-oControlMaster=yes",
		  "-oControlPersist=no");
	for (size_t i = 0; i < ssh_options->count; i++)
		words_add(&ssh, "-o", ssh_options->word[i]);
	words_add(&ssh, "-oConnectTimeout=60", "-oServerAliveInterval=40", "--", card.host, "exec sh");
	pid = spawn_shielded(ssh.word, input, output);
	free(ssh.word);
	return pid;
}

/* On this machine a session of its own keeps Ctrl-C from a shell, as ssh does on a card. */
void card_connect(const char *host, const struct words *ssh_options, const char *scratch)
{
	int requests[2], replies[2];

	card.host = host;
	card.socket = ssh_options ? text_printf("%s/ssh", scratch) : NULL;
	make_pipe(requests);
	make_pipe(replies);
	card.ssh = ssh_options ? start_ssh(ssh_options, requests[0], replies[1]) :
				 spawn(WORDS("setsid", "sh"), requests[0], replies[1]);
	card.requests = requests[1];
	card.replies = replies[0];
	atexit(disconnect);

	dprintf(card.requests, "%s", card_functions);
}

static __noreturn void exit_interrupted(void)
{
	notice("interrupted; no result");
	exit(EXIT_SIGNALLED + interrupt_signal);
}

const char *card_call(const char *const *call)
{
	char *line = shell_quote(call);
	int earlier_signal = interrupt_signal, status;
	const char *reply;

	/* If the shell is gone, the missing reply tells. */
	dprintf(card.requests, "%s\n", line);
	free(line);

	interrupt_signal = 0;
	reply = card_read_reply(card.replies);
	if (interrupt_signal)
		exit_interrupted();
	interrupt_signal = earlier_signal;
	if (reply && strcmp(reply, "closed")) {
		card.answered = true;
		return reply;
	}

	/* The card's shell has said why it refuses. ssh's own failure is status 255. */
	if (reply) {
		card.answered = false;
		exit(EXIT_FAILURE);
	}
	status = wait_for_exit(card.ssh);
	if (status == WAIT_INTERRUPTED)
		exit_interrupted();
	card.ssh = 0;
	if (status < EXIT_SIGNALLED)
		exit(EXIT_FAILURE);
	if (card.answered)
		die("lost the connection to %s; no result", card.host);
	die("cannot log in to %s; \"micctrl -s\" tells whether the card is online. If ssh refused its ssh-rsa keys, see \"Hosts\" in the manual",
	    card.host);
}

pid_t card_spawn(const char *script, const char *const *arguments, int input, int output)
{
	struct words command = {};
	char *quoted, *line;
	pid_t ssh;

	words_add(&command, "sh", "-c", script, "sh");
	words_extend(&command, arguments);
	quoted = shell_quote(command.word);
	line = text_printf("exec %s", quoted);

	/* The proxy keeps ssh from making a new connection when ours is lost. */
	if (card.socket)
		ssh = spawn_shielded(WORDS("ssh", "-T", "-S", card.socket, "-oControlMaster=no",
					   "-oProxyCommand=false", "--", card.host, line), input, output);
	else
		ssh = spawn(WORDS("setsid", "sh", "-c", line), input, output);
	free(line);
	free(quoted);
	free(command.word);
	return ssh;
}

void card_finish_transfer(pid_t child, const char *what)
{
	int status = wait_for_exit(child);

	if (status == WAIT_INTERRUPTED) {
		terminate(child);
		exit_interrupted();
	}
	if (status)
		die("cannot copy %s between this machine and %s", what, card.host);
}
