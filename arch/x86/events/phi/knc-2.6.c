// SPDX-License-Identifier: GPL-2.0
/*
 * Knights Corner on a 2.6 kernel, whose perf_event.c includes this file: the
 * driver, and the parts of today's user-space interface that its users need.
 */

#include "compat-2.6.h"

#include "knc.c"
#include "knc_events.c"

/* In the word of flags that follows read_format in struct perf_event_attr. */
#define PERF_ATTR_EXCLUDE_GUEST		(1ULL << 20)

/* What later kernels keep at the start of the mmap page's reserved words. */
#define USERPAGE_CAPABILITIES		0
#define USERPAGE_PMC_WIDTH		1
#define CAP_BIT0_IS_DEPRECATED		(1ULL << 1)
#define CAP_USER_RDPMC			(1ULL << 2)

static bool phi_knc_in_use(void)
{
	return x86_pmu.handle_irq == phi_knc_handle_irq;
}

/* A card runs no guests, so there is nothing to exclude. libpfm4 asks for it by default. */
void arch_perf_adjust_attr(struct perf_event_attr *attr)
{
	u64 *flags = &attr->read_format + 1;

	if (phi_knc_in_use())
		*flags &= ~PERF_ATTR_EXCLUDE_GUEST;
}

static bool phi_knc_on_counter(struct perf_event *event)
{
	return event->state == PERF_EVENT_STATE_ACTIVE && event->hw.idx >= 0 &&
	       per_cpu(cpu_hw_events, event->hw.last_cpu).events[event->hw.idx] == event;
}

void arch_perf_update_userpage(struct perf_event *event, struct perf_event_mmap_page *page)
{
	u64 now = event->ctx->time;

	if (!phi_knc_in_use())
		return;

	page->__reserved[USERPAGE_CAPABILITIES] = CAP_BIT0_IS_DEPRECATED;
	page->index = 0;
	page->offset = local64_read(&event->count);
	if (!is_x86_event(event))
		return;

	page->__reserved[USERPAGE_CAPABILITIES] |= CAP_USER_RDPMC;
	page->__reserved[USERPAGE_PMC_WIDTH] = PHI_COUNTER_BITS;
	if (!phi_knc_on_counter(event))
		return;

	/* The reader sign-extends the counter, so its last value must be extended too. */
	page->index = event->hw.idx + 1;
	page->offset -= phi_sign_extend(local64_read(&event->hw.prev_count));

	/* The totals date from the last read(), and would hide multiplexing since then. */
	page->time_enabled += now - event->tstamp_enabled - event->total_time_enabled;
	page->time_running += now - event->tstamp_running - event->total_time_running;
}
