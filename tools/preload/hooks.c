// SPDX-License-Identifier: GPL-2.0
/* Stands in front of the allocator and of mmap(). C++ and Fortran come through malloc(). */
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "preload.h"

#define HOOK __attribute__((__visibility__("default")))

cpu_set_t first_affinity;

static const struct mode *mode;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* What an allocator maps for itself, and what we allocate, is nobody's block. */
static __thread int depth __attribute__((__tls_model__("initial-exec")));

static typeof(malloc) *next_malloc, *next_valloc, *next_pvalloc;
static typeof(memalign) *next_calloc, *next_memalign, *next_aligned_alloc;
static typeof(realloc) *next_realloc;
static typeof(free) *next_free;
static typeof(posix_memalign) *next_posix_memalign;
static typeof(mmap) *next_mmap;
static typeof(munmap) *next_munmap;
static typeof(mremap) *next_mremap;

#define FIND(name) (next_##name = dlsym(RTLD_NEXT, #name))

/* The first call comes before any thread. dlsym() may allocate, and can do without. */
static bool is_ready(void)
{
	static bool has_begun;

	if (next_mremap || has_begun)
		return next_mremap;
	has_begun = true;
	sched_getaffinity(0, sizeof(first_affinity), &first_affinity);
	FIND(malloc);
	FIND(calloc);
	FIND(realloc);
	FIND(free);
	FIND(posix_memalign);
	FIND(memalign);
	FIND(aligned_alloc);
	FIND(valloc);
	FIND(pvalloc);
	FIND(mmap);
	FIND(munmap);
	FIND(mremap);
	return true;
}

#define CALL_NEXT(name, failure, ...)				\
({								\
	typeof(failure) result = failure;			\
								\
	if (is_ready()) {					\
		depth++;					\
		result = next_##name(__VA_ARGS__);		\
		depth--;					\
	}							\
	result;							\
})

void lock_mode(void)
{
	pthread_mutex_lock(&lock);
}

void unlock_mode(void)
{
	pthread_mutex_unlock(&lock);
}

/* The program expects neither a new errno nor a cancellation from these calls. */
struct intrusion {
	int error, cancel_state;
};

static struct intrusion intrude(void)
{
	struct intrusion saved = { .error = errno };

	depth++;
	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &saved.cancel_state);
	return saved;
}

static void withdraw(struct intrusion saved)
{
	pthread_setcancelstate(saved.cancel_state, NULL);
	depth--;
	errno = saved.error;
}

static __attribute__((__noinline__)) void tell_allocated(uint64_t start, size_t size, bool is_new)
{
	struct intrusion saved = intrude();
	struct phi_stack stack;

	read_stack(&stack);
	mode->look_at_modules();
	lock_mode();
	mode->allocated(start, start + size, &stack, is_new);
	unlock_mode();
	withdraw(saved);
}

static void *appeared(void *block, size_t size, bool is_new)
{
	if (size >= PHI_LEAST_BLOCK && block && block != MAP_FAILED && mode && !depth)
		tell_allocated((uint64_t)block, size, is_new);
	return block;
}

static void *allocated(void *block, size_t size)
{
	return appeared(block, size, true);
}

static void *resized(void *block, size_t size)
{
	return appeared(block, size, false);
}

static void released(void *start, size_t size, enum ending ending)
{
	struct intrusion saved;

	if (!mode || depth)
		return;
	saved = intrude();
	lock_mode();
	mode->released((uint64_t)start, (uint64_t)start + size, ending);
	unlock_mode();
	withdraw(saved);
}

static size_t release_if_large(void *block, enum ending ending)
{
	size_t size = mode ? malloc_usable_size(block) : 0;

	if (size >= PHI_LEAST_BLOCK)
		released(block, size, ending);
	return size;
}

HOOK void *malloc(size_t size)
{
	return allocated(CALL_NEXT(malloc, NULL, size), size);
}

HOOK void *calloc(size_t count, size_t size)
{
	return allocated(CALL_NEXT(calloc, NULL, count, size), count * size);
}

HOOK void *realloc(void *block, size_t size)
{
	size_t old_size = release_if_large(block, ENDING_RESIZED);
	void *moved = CALL_NEXT(realloc, NULL, block, size);

	if (!moved && size)
		resized(block, old_size);
	return resized(moved, size);
}

HOOK void free(void *block)
{
	release_if_large(block, ENDING_FREED);
	if (is_ready()) {
		depth++;
		next_free(block);
		depth--;
	}
}

HOOK int posix_memalign(void **block, size_t alignment, size_t size)
{
	int error = CALL_NEXT(posix_memalign, ENOMEM, block, alignment, size);

	if (!error)
		allocated(*block, size);
	return error;
}

HOOK void *memalign(size_t alignment, size_t size)
{
	return allocated(CALL_NEXT(memalign, NULL, alignment, size), size);
}

HOOK void *aligned_alloc(size_t alignment, size_t size)
{
	return allocated(CALL_NEXT(aligned_alloc, NULL, alignment, size), size);
}

HOOK void *valloc(size_t size)
{
	return allocated(CALL_NEXT(valloc, NULL, size), size);
}

HOOK void *pvalloc(size_t size)
{
	return allocated(CALL_NEXT(pvalloc, NULL, size), size);
}

static size_t whole_pages(size_t size)
{
	return (size + PHI_PAGE_BYTES - 1) / PHI_PAGE_BYTES * PHI_PAGE_BYTES;
}

HOOK void *mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
	bool is_plain = (flags & (MAP_ANONYMOUS | MAP_SHARED | MAP_STACK | MAP_GROWSDOWN | MAP_HUGETLB)) ==
			MAP_ANONYMOUS;

	if (flags & MAP_FIXED)
		released(address, whole_pages(size), ENDING_UNMAPPED);
	return appeared(CALL_NEXT(mmap, MAP_FAILED, address, size, protection, flags, fd, offset),
			is_plain ? whole_pages(size) : 0, !(flags & MAP_POPULATE));
}

HOOK void *mmap64(void *address, size_t size, int protection, int flags, int fd, off64_t offset)
{
	return mmap(address, size, protection, flags, fd, offset);
}

HOOK int munmap(void *address, size_t size)
{
	released(address, whole_pages(size), ENDING_UNMAPPED);
	return CALL_NEXT(munmap, -1, address, size);
}

/* A mapping of a file cannot be told apart here, and a policy does it no harm. */
HOOK void *mremap(void *address, size_t old_size, size_t size, int flags, ...)
{
	va_list arguments;
	void *target, *moved;

	va_start(arguments, flags);
	target = flags & MREMAP_FIXED ? va_arg(arguments, void *) : NULL;
	va_end(arguments);
	if (target)
		released(target, whole_pages(size), ENDING_UNMAPPED);
	released(address, whole_pages(old_size), ENDING_RESIZED);
	moved = CALL_NEXT(mremap, MAP_FAILED, address, old_size, size, flags, target);
	if (moved == MAP_FAILED && errno == ENOMEM)
		resized(address, whole_pages(old_size));
	return resized(moved, whole_pages(size));
}

/* Other handlers of fork() may allocate while we hold the lock. */
static void before_fork(void)
{
	depth++;
	lock_mode();
}

static void after_fork(void)
{
	unlock_mode();
	depth--;
}

static void after_fork_in_child(void)
{
	struct intrusion saved = intrude();

	mode->forked();
	withdraw(saved);
	after_fork();
}

static __attribute__((__constructor__)) void start(void)
{
	const char *socket = getenv(PHI_PLACE_SOCKET), *path = socket ?: getenv(PHI_PLACE_TABLE);
	const struct mode *chosen = socket ? &profile_mode : &apply_mode;
	struct intrusion saved = intrude();
	struct phi_stack stack;

	if (path && is_ready() && chosen->start(path)) {
		/* The first time, it loads the unwinder. */
		read_stack(&stack);
		chosen->look_at_modules();
		pthread_atfork(before_fork, after_fork, after_fork_in_child);
		mode = chosen;
	}
	withdraw(saved);
}

static __attribute__((__destructor__)) void end(void)
{
	struct intrusion saved;

	if (!mode || depth)
		return;
	saved = intrude();
	mode->look_at_modules();
	lock_mode();
	mode->ended();
	unlock_mode();
	withdraw(saved);
}
