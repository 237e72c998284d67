/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Why a call failed. Code decides by the cause and its details, and only
 * phipmu_error() puts them into words.
 */
#ifndef PHI_BASE_ERROR_H
#define PHI_BASE_ERROR_H

#include <stdint.h>

enum phi_cause {
	PHI_E_NONE,

	/* The system */
	PHI_E_NO_MEMORY,
	PHI_E_CALL_FAILED,
	PHI_E_NOT_TEXT,
	PHI_E_FILE_TOO_LARGE,

	/* The syntax of an event */
	PHI_E_STRAY_BRACE,
	PHI_E_NO_CLOSING_BRACE,
	PHI_E_TEXT_AFTER_GROUP,
	PHI_E_EVENT_EMPTY,
	PHI_E_EVENT_TOO_LONG,
	PHI_E_NO_CLOSING_SLASH,
	PHI_E_UNCLOSED_AND_WRONG,
	PHI_E_TOO_MANY_SLASHES,
	PHI_E_NO_TERMS,
	PHI_E_SECOND_NAME,
	PHI_E_FIELD_WITHOUT_PMU,
	PHI_E_UNKNOWN_FIELD,
	PHI_E_VALUE_TOO_LARGE,
	PHI_E_HEX_WITHOUT_PREFIX,
	PHI_E_NOT_A_NUMBER,
	PHI_E_UNKNOWN_MODIFIER,
	PHI_E_MODIFIER_ON_BOX,
	PHI_E_MODIFIER_ON_GENERIC,
	PHI_E_NO_LEVEL,

	/* The names of PMUs and events */
	PHI_E_UNKNOWN_PMU,
	PHI_E_PMU_OF_OTHER_CHIP,
	PHI_E_PMU_TAKES_NO_NUMBER,
	PHI_E_NO_SUCH_BOX,
	PHI_E_NAME_MISSING,
	PHI_E_NAME_TOO_MANY_PARTS,
	PHI_E_NAME_AMBIGUOUS,
	PHI_E_UMASK_NEEDED,
	PHI_E_UMASK_STANDS_ALONE,
	PHI_E_UNKNOWN_EVENT,
	PHI_E_UNKNOWN_WITHOUT_LIBPFM,
	PHI_E_EVENT_MISSPELT,
	PHI_E_EVENT_OF_OTHER_CHIP,
	PHI_E_ALIAS_AMBIGUOUS,
	PHI_E_UNKNOWN_NUMBER,
	PHI_E_FOREIGN_EVENT,

	/* The chip's rules */
	PHI_E_OFFCORE_RESERVED,
	PHI_E_OFFCORE_NO_REGISTER,
	PHI_E_OFFCORE_NO_REQUEST,
	PHI_E_OFFCORE_NO_SUPPLIER,
	PHI_E_OFFCORE_NO_SNOOP,
	PHI_E_OFFCORE_UMASK,
	PHI_E_NOTHING_TO_WATCH,
	PHI_E_NO_FIXED_COUNTER,
	PHI_E_FIXED_TAKES_NO_FIELDS,
	PHI_E_THRESHOLD_TOO_WIDE,
	PHI_E_FILTER_ALONE,

	/* The running kernel */
	PHI_E_NOT_PERMITTED,
	PHI_E_TOO_MANY_FILES,
	PHI_E_KERNEL_REFUSES,
	PHI_E_GROUP_REFUSED,
	PHI_E_OFFCORE_IGNORED,
	PHI_E_OFFCORE_BITS_REFUSED,
	PHI_E_OFFCORE_UNBOOKED,
	PHI_E_ANY_THREAD_DROPPED,
	PHI_E_COUNTER_1_DEAD,
	PHI_E_NO_MMCONFIG,
	PHI_E_TOR_MATCHES_NOTHING,
	PHI_E_TOR_MISSES_NEAR_MEMORY,
	PHI_E_LOOKUP_UNFILTERED,
	PHI_E_WATCHER_MISPLACED,
	PHI_E_READS_CAN_TEAR,
	PHI_E_READ_FAILED,
	PHI_E_EVENT_GIVEN_UP,
	PHI_E_NO_SENSOR,
	PHI_E_NO_PMU,

	/* Groups */
	PHI_E_NOT_A_PHI,
	PHI_E_UNKNOWN_GROUP,
	PHI_E_TOO_MANY_GROUPS,
	PHI_E_NOT_A_GROUP,
	PHI_E_GROUP_VERSION,
	PHI_E_GROUP_EMPTY,
	PHI_E_GROUP_TOO_LARGE,
	PHI_E_LINE_MALFORMED,
	PHI_E_LINE_MISPLACED,
	PHI_E_UNKNOWN_CHOICE,
	PHI_E_NAME_TAKEN,
	PHI_E_NO_SUCH_METRIC,
	PHI_E_UNKNOWN_COUNTER,
	PHI_E_UNKNOWN_OPTION,
	PHI_E_FORMULA_SYNTAX,
	PHI_E_FORMULA_CUT_SHORT,
	PHI_E_FORMULA_TOO_LONG,
	PHI_E_FORMULA_TOO_DEEP,
	PHI_E_UNKNOWN_FUNCTION,
	PHI_E_UNKNOWN_IN_FORMULA,

	/* Sets and regions */
	PHI_E_LIST_EMPTY,
	PHI_E_LIST_TOO_LONG,
	PHI_E_COUNTS_WHOLE_CHIP,
	PHI_E_SET_OF_PARENT,
	PHI_E_NULL_ARGUMENT,
	PHI_E_REGIONS_NOT_OPEN,
	PHI_E_REGIONS_OPEN_ALREADY,
	PHI_E_NO_THREAD_DATA,
	PHI_E_TOO_MANY_REGIONS,
	PHI_E_REGION_NAME_TOO_LONG,
	PHI_E_REGION_REFUSED,
	PHI_E_OUTER_REGION_REFUSED,
	PHI_E_END_WITHOUT_BEGIN,
	PHI_E_END_INSIDE_OTHER,
	PHI_E_REPORT_NOT_WRITTEN,
	PHI_E_MARKER_RUNNING,

	PHI_CAUSES
};

#define PHI_MAX_HINT 208

struct phi_error {
	int errno_value;
	enum phi_cause cause;
	const char *subject;	/* what was wrong, mostly as it was typed */
	const char *hint;	/* what would be right, or the other party to a clash */
	const char *owner;	/* the chip or PMU that was asked; must be a constant */
	uint64_t value, limit;
	uint64_t bits;		/* those of @value that are at fault */
	const char *place;	/* such as "my.group:12: ", if the fault is in a file */
};

/* This thread's last. No text in it is NULL. */
const struct phi_error *phi_last_error(void);

/* Copies as much of the subject and the hint as fits. Returns the negative errno value. */
int phi_record_error(const struct phi_error *error);

/* Says that the last error is in that line. Returns @error. */
int phi_locate_error(int error, const char *file, int line);

/* As in: return phi_fail(E2BIG, PHI_E_LIST_TOO_LONG, .limit = 64); */
#define phi_fail(number, ...) \
	phi_record_error(&(struct phi_error) { .errno_value = number, .cause = __VA_ARGS__ })

#endif
