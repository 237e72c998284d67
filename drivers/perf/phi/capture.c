// SPDX-License-Identifier: GPL-2.0
/* /dev/phi_capture: claims counters through perf, and holds the records. */

#include "capture.h"

#include <linux/capability.h>
#include <linux/fs.h>
#include <linux/math64.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/timex.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

#include <asm/tsc.h>

static atomic64_t bytes_in_use;

static int allocate_records(struct phi_capture *capture, unsigned int nr_events)
{
	u64 bytes = (div64_u64(capture->duration, capture->period) + 1) *
		    (1 + nr_events) * sizeof(u64);
	struct sysinfo memory;
	u64 limit;

	si_meminfo(&memory);
	limit = min_t(u64, PHI_CAPTURE_MAX_BYTES, (u64)memory.totalram * memory.mem_unit / 2);
	if (atomic64_add_return(bytes, &bytes_in_use) > limit) {
		atomic64_sub(bytes, &bytes_in_use);
		return -E2BIG;
	}

	capture->bytes = bytes;
	/* Zeroed for the sake of touching every page before the clock runs. */
	capture->records = vzalloc(bytes);
	return capture->records ? 0 : -ENOMEM;
}

static bool is_our_pmu(u32 type)
{
	const struct phi_box *box;

	/* The list does not change while the device exists. */
	list_for_each_entry(box, &phi_boxes, node) {
		if (box->pmu.pmu.type == type)
			return true;
	}
	return false;
}

/* Pinned, so that perf's other users take turns on the counters that are left. */
static int claim_counter(struct phi_capture *capture, const struct phi_capture_event *request)
{
	struct perf_event_attr attr = {
		.size		= sizeof(attr),
		.type		= request->type,
		.config		= request->config,
		.config1	= request->config1,
		.pinned		= 1,
	};
	struct phi_probe *probe = &capture->probes[capture->nr_probes];
	struct perf_event *perf;

	if (request->reserved)
		return -EINVAL;
	if (!is_our_pmu(request->type))
		return -ENODEV;

	cpus_read_lock();
	perf = perf_event_create_kernel_counter(&attr, phi_uncore_cpu, NULL, NULL, NULL);
	cpus_read_unlock();
	if (IS_ERR(perf))
		return PTR_ERR(perf);

	*probe = (struct phi_probe){ .event = to_phi_event(perf) };
	if (perf->state == PERF_EVENT_STATE_ERROR) {
		int error = probe->event->lost ? -EIO : -EBUSY;

		perf_event_release_kernel(perf);
		return error;
	}
	capture->nr_probes++;
	return 0;
}

/* Not when each is claimed, since a later one may move it to another counter. */
static int locate_counters(struct phi_capture *capture)
{
	unsigned int i;

	capture->all_msrs = true;
	for (i = 0; i < capture->nr_probes; i++) {
		struct phi_probe *probe = &capture->probes[i];
		struct phi_box *box = probe->event->box;

		raw_spin_lock_irq(&box->lock);
		probe->counter = probe->event->counter;
		raw_spin_unlock_irq(&box->lock);
		if (probe->counter < 0)
			return probe->event->lost ? -EIO : -EBUSY;

		/* No reading is recent. This one is impossible, so no torn one can match it. */
		probe->value = ~0ULL;
		capture->regs[i] = box->counters[probe->counter].counter_reg;
		capture->all_msrs &= !box->type->pci_device;
	}
	return 0;
}

static void release_all(struct phi_capture *capture)
{
	while (capture->nr_probes)
		perf_event_release_kernel(capture->probes[--capture->nr_probes].event->perf);

	vfree(capture->records);
	atomic64_sub(capture->bytes, &bytes_in_use);
	capture->records = NULL;
	capture->bytes = 0;
}

static bool within_limits(const struct phi_capture_setup *setup)
{
	return !setup->flags && setup->nr_events && setup->nr_events <= PHI_CAPTURE_MAX_EVENTS &&
	       setup->period_ns >= PHI_CAPTURE_MIN_PERIOD_NS &&
	       setup->period_ns <= PHI_CAPTURE_MAX_PERIOD_NS &&
	       setup->duration_ns >= setup->period_ns &&
	       setup->duration_ns <= PHI_CAPTURE_MAX_DURATION_NS;
}

static int set_up(struct phi_capture *capture, struct phi_capture_setup __user *user)
{
	const struct phi_capture_event __user *requests;
	struct phi_capture_event request;
	struct phi_capture_setup setup;
	int error;

	if (capture->records)
		return -EEXIST;
	if (copy_from_user(&setup, user, sizeof(setup)))
		return -EFAULT;
	if (!within_limits(&setup))
		return -EINVAL;

	capture->period = phi_ns_to_tsc(setup.period_ns);
	capture->duration = phi_ns_to_tsc(setup.duration_ns);
	if (!capture->period)
		return -EOPNOTSUPP;

	requests = (const void __user *)(uintptr_t)setup.events;
	error = allocate_records(capture, setup.nr_events);
	while (!error && capture->nr_probes < setup.nr_events) {
		if (copy_from_user(&request, requests++, sizeof(request)))
			error = -EFAULT;
		else
			error = claim_counter(capture, &request);
	}

	if (put_user(capture->nr_probes, &user->nr_claimed) || put_user(tsc_khz, &user->tsc_khz))
		error = -EFAULT;
	if (error)
		release_all(capture);
	return error;
}

static int run(struct phi_capture *capture, const u64 __user *user)
{
	u64 start, now = get_cycles();

	if (copy_from_user(&start, user, sizeof(start)))
		return -EFAULT;
	if (!capture->records || start > now + phi_ns_to_tsc(NSEC_PER_SEC))
		return -EINVAL;

	/* A poller that comes late still gets its whole duration. */
	capture->filled = 0;
	return locate_counters(capture) ?: phi_capture_poll(capture, max(start, now));
}

static long capture_ioctl(struct file *file, unsigned int command, unsigned long argument)
{
	struct phi_capture *capture = file->private_data;
	void __user *user = (void __user *)argument;
	int error;

	if (command != PHI_CAPTURE_SETUP && command != PHI_CAPTURE_RUN)
		return -ENOTTY;
	if (mutex_lock_interruptible(&capture->lock))
		return -ERESTARTSYS;
	error = command == PHI_CAPTURE_SETUP ? set_up(capture, user) : run(capture, user);
	mutex_unlock(&capture->lock);
	return error;
}

static ssize_t capture_read(struct file *file, char __user *user, size_t size, loff_t *offset)
{
	struct phi_capture *capture = file->private_data;
	ssize_t length;

	if (mutex_lock_interruptible(&capture->lock))
		return -ERESTARTSYS;
	length = simple_read_from_buffer(user, size, offset, capture->records,
					 capture->filled * sizeof(u64));
	mutex_unlock(&capture->lock);
	return length;
}

static loff_t capture_llseek(struct file *file, loff_t offset, int whence)
{
	struct phi_capture *capture = file->private_data;

	return generic_file_llseek_size(file, offset, whence, PHI_CAPTURE_MAX_BYTES,
					capture->filled * sizeof(u64));
}

static int capture_open(struct inode *inode, struct file *file)
{
	struct phi_capture *capture;

	/* Whatever the file's mode: this watches the whole machine, and holds up a CPU. */
	if (!capable(CAP_SYS_ADMIN))
		return -EPERM;

	capture = kzalloc(sizeof(*capture), GFP_KERNEL);
	if (!capture)
		return -ENOMEM;
	mutex_init(&capture->lock);
	file->private_data = capture;
	return 0;
}

static int capture_release(struct inode *inode, struct file *file)
{
	release_all(file->private_data);
	kfree(file->private_data);
	return 0;
}

static const struct file_operations capture_fops = {
	.owner		= THIS_MODULE,
	.open		= capture_open,
	.release	= capture_release,
	.unlocked_ioctl	= capture_ioctl,
	.compat_ioctl	= capture_ioctl,
	.read		= capture_read,
	.llseek		= capture_llseek,
};

static struct miscdevice capture_device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "phi_capture",
	.fops	= &capture_fops,
};

int phi_capture_init(void)
{
	return misc_register(&capture_device);
}

void phi_capture_exit(void)
{
	misc_deregister(&capture_device);
}
