// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The last error in words, for programs and for the tool alike. */
#include <inttypes.h>
#include <string.h>

#include "base/base.h"
#include "events/events.h"
#include "phipmu.h"

#define MAX_MESSAGE 400

/* A word in braces stands for a detail of the error. */
static const char *const wordings[PHI_CAUSES] = {
	[PHI_E_NONE] = "",

	[PHI_E_NO_MEMORY] = "no memory for {subject}",
	[PHI_E_CALL_FAILED] = "{subject}: {errno}",
	[PHI_E_NOT_TEXT] = "{subject} is not a text file in UTF-8",
	[PHI_E_FILE_TOO_LARGE] = "{subject} is larger than the limit of {limit} KiB",

	[PHI_E_STRAY_BRACE] = "a brace is out of place at '{subject}'; groups cannot nest",
	[PHI_E_NO_CLOSING_BRACE] = "a group's closing brace is missing",
	[PHI_E_TEXT_AFTER_GROUP] = "a comma or a colon must come between a group and '{subject}'",
	[PHI_E_EVENT_EMPTY] = "the event is empty",
	[PHI_E_EVENT_TOO_LONG] = "an event can have at most {limit} characters",
	[PHI_E_NO_CLOSING_SLASH] = "the closing slash is missing; write {hint}",
	[PHI_E_UNCLOSED_AND_WRONG] =
		"the closing slash is missing from '{subject}', and something else is wrong too",
	[PHI_E_TOO_MANY_SLASHES] = "too many slashes; a comma goes between two events",
	[PHI_E_NO_TERMS] = "there is no event between the slashes",
	[PHI_E_SECOND_NAME] =
		"'{subject}' is no field, and a second event needs slashes of its own",
	[PHI_E_FIELD_WITHOUT_PMU] = "fields go between a PMU's slashes, as in cpu/event=0x3c/",
	[PHI_E_UNKNOWN_FIELD] = "{owner} has no field '{subject}'; it has:{hint}",
	[PHI_E_VALUE_TOO_LARGE] = "{subject}={hex} is too large: the most is {hex-limit}",
	[PHI_E_HEX_WITHOUT_PREFIX] = "{subject}={hint}: write a hexadecimal number as 0x{hint}",
	[PHI_E_NOT_A_NUMBER] = "{subject}={hint}: not a number of up to 64 bits",
	[PHI_E_UNKNOWN_MODIFIER] =
		"unknown modifier '{subject}'; there are perf's, such as u, k and D, and e, i, t and c=N",
	[PHI_E_MODIFIER_ON_BOX] = "an uncore event cannot take the modifier '{subject}'",
	[PHI_E_MODIFIER_ON_GENERIC] = "a generic event cannot take the modifier '{subject}'",
	[PHI_E_NO_LEVEL] = "the modifiers leave neither user mode nor the kernel, so it would count 0",

	[PHI_E_UNKNOWN_PMU] = "unknown PMU '{subject}'; {owner} has:{hint}",
	[PHI_E_PMU_OF_OTHER_CHIP] = "{subject} is a PMU of {hint}, not of {owner}",
	[PHI_E_PMU_TAKES_NO_NUMBER] = "{owner} takes no number",
	[PHI_E_NO_SUCH_BOX] = "there is no {subject}: the boxes are {owner}_0 to {owner}_{limit}",
	[PHI_E_NAME_MISSING] = "a name is missing next to a '.' or ':'",
	[PHI_E_NAME_TOO_MANY_PARTS] = "a name can have at most {limit} parts",
	[PHI_E_NAME_AMBIGUOUS] = "'{subject}' could be {hint}",
	[PHI_E_UMASK_NEEDED] = "{subject} needs one of these:{hint}",
	[PHI_E_UMASK_STANDS_ALONE] = "{subject} cannot be combined with another unit mask",
	[PHI_E_UNKNOWN_EVENT] = "unknown event '{subject}'; 'phipmu list' shows them all",
	[PHI_E_UNKNOWN_WITHOUT_LIBPFM] =
		"unknown event '{subject}', but " PHI_NAMES_LOST "; use its raw code, or "
		PHI_NAMES_REMEDY,
	[PHI_E_EVENT_MISSPELT] = "unknown event '{subject}'; did you mean {hint}?",
	[PHI_E_EVENT_OF_OTHER_CHIP] = "{subject} is an event of {hint}, not of {owner}",
	[PHI_E_ALIAS_AMBIGUOUS] = "several kinds of box have {subject}; name one, as in {hint}",
	[PHI_E_UNKNOWN_NUMBER] = "no event of type {limit} has the number {hex}",
	[PHI_E_FOREIGN_EVENT] = "{subject} is none of the chip's counters; perf can count it",

	[PHI_E_OFFCORE_RESERVED] = "offcore value {hex} sets reserved {bits}",
	[PHI_E_OFFCORE_NO_REGISTER] = "no offcore register counts bit 38 together with {bits}",
	[PHI_E_OFFCORE_NO_REQUEST] =
		"offcore value {hex} has no request bit (15:0), so it would count 0",
	[PHI_E_OFFCORE_NO_SUPPLIER] =
		"offcore value {hex} has neither bit 16 (any response) nor a supplier bit (28:17), so it would count 0",
	[PHI_E_OFFCORE_NO_SNOOP] =
		"offcore value {hex} has a supplier but no snoop bit (37:31), so it would count 0",
	[PHI_E_OFFCORE_UMASK] = "event 0xb7 is the offcore response, and needs umask 1 or 2, not {hex}",
	[PHI_E_NOTHING_TO_WATCH] =
		"event 0x1f watches counter 0, so it must follow event 0x11 or 0x36 of the same CHA",
	[PHI_E_NO_FIXED_COUNTER] = "event 0xff stands for a fixed counter, and {owner} has none",
	[PHI_E_FIXED_TAKES_NO_FIELDS] = "code {hex} stands for a fixed counter, which takes no other field",
	[PHI_E_THRESHOLD_TOO_WIDE] = "the threshold is too large for {owner}, which lacks {bits}",
	[PHI_E_FILTER_ALONE] = "{subject} works only together with {hint}",

	[PHI_E_NOT_PERMITTED] = "{subject}: not permitted; kernel.perf_event_paranoid is {number}",
	[PHI_E_TOO_MANY_FILES] = "{subject}: too many open files; raise the limit (ulimit -Hn)",
	[PHI_E_KERNEL_REFUSES] =
		"{subject}: this kernel cannot count it ({errno}); try 'phipmu doctor'",
	[PHI_E_GROUP_REFUSED] =
		"{subject} cannot be counted at once with the events before it in its braces; split the group, or add :W",
	[PHI_E_OFFCORE_IGNORED] =
		"{subject}: this kernel ignores offcore values; try 'phipmu doctor'",
	[PHI_E_OFFCORE_UNBOOKED] =
		"{subject} may count with the offcore value of another thread of its tile, because this kernel does not book the registers per tile",
	[PHI_E_ANY_THREAD_DROPPED] =
		"{subject} would count one thread, because this kernel drops the any-thread bit; try 'phipmu doctor'",
	[PHI_E_COUNTER_1_DEAD] =
		"an event would count 0, because this kernel does not program the second counter; try 'phipmu doctor'",
	[PHI_E_OFFCORE_BITS_REFUSED] =
		"{subject}: this kernel refuses reserved {bits}, which the chip tolerates; try 'phipmu doctor'",
	[PHI_E_NO_MMCONFIG] =
		"{subject}: there is no MMCONFIG, so {owner} would count 0; try 'phipmu doctor'",
	[PHI_E_TOR_MATCHES_NOTHING] =
		"{subject} would count 0, because this kernel's intel_uncore sets a TOR filter that matches no opcode; try 'phipmu doctor'",
	[PHI_E_TOR_MISSES_NEAR_MEMORY] =
		"{subject} leaves out the requests that MCDRAM can cache, because this kernel's intel_uncore cannot set filter_nm",
	[PHI_E_LOOKUP_UNFILTERED] =
		"{subject} would count 0, because this kernel's intel_uncore does not write the filter of lookups; try 'phipmu doctor'",
	[PHI_E_WATCHER_MISPLACED] =
		"{subject}: this driver puts event 0x1f on counter 0, which it is to watch",
	[PHI_E_READS_CAN_TEAR] =
		"{subject} can be wrong by 2^32, because this kernel's intel_uncore reads the halves of a counter unchecked",
	[PHI_E_READ_FAILED] = "cannot read the counter: {errno}",
	[PHI_E_EVENT_GIVEN_UP] = "the kernel has given up the event after an error",
	[PHI_E_NO_SENSOR] = "{subject}: this kernel has no {hint}",
	[PHI_E_NO_PMU] = "this kernel has no PMU {subject}; 'phipmu doctor' says why",

	[PHI_E_NOT_A_PHI] = "this CPU is not a Xeon Phi; see 'phipmu doctor'",
	[PHI_E_UNKNOWN_GROUP] = "{owner} has no group '{subject}'; 'phipmu list --groups' shows them all",
	[PHI_E_TOO_MANY_GROUPS] = "a run can have at most {limit} groups",
	[PHI_E_NOT_A_GROUP] = "a group begins with 'phipmu-group 1', or with LIKWID's SHORT or EVENTSET",
	[PHI_E_GROUP_VERSION] = "this phipmu reads groups of format 1, and not '{subject}'",
	[PHI_E_GROUP_EMPTY] = "{subject} is no group: that needs an event and a metric",
	[PHI_E_GROUP_TOO_LARGE] = "a group can have at most {limit} {subject}",
	[PHI_E_LINE_MALFORMED] = "write it as '{hint}'",
	[PHI_E_LINE_MISPLACED] = "'{subject}' must come after a line '{hint}'",
	[PHI_E_UNKNOWN_CHOICE] = "unknown {owner} '{subject}'; choose from {hint}",
	[PHI_E_NAME_TAKEN] = "the name '{subject}' is used twice",
	[PHI_E_NO_SUCH_METRIC] = "the group {hint} has no metric '{subject}'",
	[PHI_E_UNKNOWN_COUNTER] = "LIKWID has no counter '{subject}' for such an event on {owner}",
	[PHI_E_UNKNOWN_OPTION] = "this counter takes no option '{subject}'",
	[PHI_E_FORMULA_SYNTAX] = "the formula needs {hint} at '{subject}'",
	[PHI_E_FORMULA_CUT_SHORT] = "the formula ends where it needs {hint}",
	[PHI_E_FORMULA_TOO_LONG] = "a formula can have at most {limit} terms and operators",
	[PHI_E_FORMULA_TOO_DEEP] = "a formula can nest at most {limit} deep",
	[PHI_E_UNKNOWN_FUNCTION] = "unknown function '{subject}'; there are min, max and total",
	[PHI_E_UNKNOWN_IN_FORMULA] = "'{subject}' is no earlier event or metric, nor time or clock",

	[PHI_E_LIST_EMPTY] = "the list of events is empty",
	[PHI_E_LIST_TOO_LONG] = "a set can have at most {limit} events",
	[PHI_E_COUNTS_WHOLE_CHIP] =
		"{subject} counts the whole chip, not a thread; use 'phipmu stat'",
	[PHI_E_SET_OF_PARENT] = "the set counts the parent; open another after fork()",
	[PHI_E_NULL_ARGUMENT] = "the argument '{subject}' is NULL",
	[PHI_E_REGIONS_NOT_OPEN] = "phipmu_regions_open() has not succeeded",
	[PHI_E_REGIONS_OPEN_ALREADY] = "the regions are open already",
	[PHI_E_NO_THREAD_DATA] = "cannot keep data per thread: {errno}",
	[PHI_E_TOO_MANY_REGIONS] = "a thread can have at most {limit} regions",
	[PHI_E_REGION_NAME_TOO_LONG] = "a region's name can have at most {limit} bytes",
	[PHI_E_REGION_REFUSED] = "the region '{subject}' was refused",
	[PHI_E_OUTER_REGION_REFUSED] = "the region around '{subject}' was refused",
	[PHI_E_END_WITHOUT_BEGIN] = "'{subject}' ends, but no region has begun",
	[PHI_E_END_INSIDE_OTHER] = "'{subject}' ends inside '{hint}'",
	[PHI_E_REPORT_NOT_WRITTEN] = "cannot write the report: {errno}",
	[PHI_E_MARKER_RUNNING] = "'{subject}' has been started, and not stopped",
};

static bool begins(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

static void append_detail(char *message, const char *word, const struct phi_error *error)
{
	char bits[PHI_MAX_BITS_TEXT];

	if (begins(word, "{subject}")) {
		phi_append(message, MAX_MESSAGE, "%s", error->subject);
	} else if (begins(word, "{hint}")) {
		phi_append(message, MAX_MESSAGE, "%s", error->hint);
	} else if (begins(word, "{owner}")) {
		phi_append(message, MAX_MESSAGE, "%s", error->owner);
	} else if (begins(word, "{errno}")) {
		phi_append(message, MAX_MESSAGE, "%s", strerror(error->errno_value));
	} else if (begins(word, "{number}")) {
		phi_append(message, MAX_MESSAGE, "%" PRId64, (int64_t)error->value);
	} else if (begins(word, "{hex}")) {
		phi_append(message, MAX_MESSAGE, "%#" PRIx64, error->value);
	} else if (begins(word, "{limit}")) {
		phi_append(message, MAX_MESSAGE, "%" PRIu64, error->limit);
	} else if (begins(word, "{hex-limit}")) {
		phi_append(message, MAX_MESSAGE, "%#" PRIx64, error->limit);
	} else if (begins(word, "{bits}")) {
		phi_name_bits("bit", error->bits, bits, sizeof(bits));
		phi_append(message, MAX_MESSAGE, "%s", bits);
	} else {
		phi_append(message, MAX_MESSAGE, "{?}");
	}
}

const char *phipmu_error(void)
{
	static __thread char message[MAX_MESSAGE];
	const struct phi_error *error = phi_last_error();
	const char *rest = wordings[error->cause], *word;

	snprintf(message, MAX_MESSAGE, "%s", error->place);
	for (; (word = strchr(rest, '{')); rest = strchr(word, '}') + 1) {
		phi_append(message, MAX_MESSAGE, "%.*s", (int)(word - rest), rest);
		append_detail(message, word, error);
	}
	phi_append(message, MAX_MESSAGE, "%s", rest);
	return message;
}
