/* Each definition is weak, so that a program's own, or a sanitizer's, takes its place. It calls the
 * next in the order of lookup. A static program has none, and gets glibc's other name for it. */
#undef _FILE_OFFSET_BITS

#include "interposers.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#define WEAK __attribute__((weak))

/* NOLINTBEGIN(bugprone-reserved-identifier): glibc exports these, and does not declare them */
void __libc_free(void *block);
size_t _IO_fread(void *to, size_t size, size_t count, FILE *file);
size_t _IO_fwrite(const void *from, size_t size, size_t count, FILE *file);
ssize_t __read(int file, void *to, size_t size);
ssize_t __write(int file, const void *from, size_t size);
ssize_t __pread64(int file, void *to, size_t size, off_t offset);
ssize_t __pwrite64(int file, const void *from, size_t size, off_t offset);
/* NOLINTEND(bugprone-reserved-identifier) */

static const gt_sim_transfer_hooks *transfer_hooks;
static void (*_Atomic free_hook)(const void *, size_t);

void gt_sim_interpose_transfers(const gt_sim_transfer_hooks *hooks)
{
    transfer_hooks = hooks;
}

void gt_sim_interpose_free(void (*hook)(const void *start, size_t size))
{
    free_hook = hook;
}

typedef void function(void);

static function *look_up(function *_Atomic *next, const char *name, function *fallback)
{
    function *found = atomic_load_explicit(next, memory_order_relaxed);
    if (!found) {
        found = (function *)(uintptr_t)dlsym(RTLD_NEXT, name);
        *next = found = found ? found : fallback;
    }
    return found;
}

#define NEXT(name, fallback) ((__typeof__(&(name)))look_up(&next, #name, (function *)(fallback)))

WEAK void free(void *ptr)
{
    static function *_Atomic next;
    static atomic_flag is_looking_up = ATOMIC_FLAG_INIT;
    /* dlsym may free an old message of its own, which is left to leak. */
    if (!ptr || (!next && atomic_flag_test_and_set(&is_looking_up)))
        return;
    if (free_hook)
        free_hook(ptr, malloc_usable_size(ptr));
    NEXT(free, __libc_free)(ptr);
}

static int begin(uintptr_t start, size_t size)
{
    return transfer_hooks ? transfer_hooks->begin(start, size) : GT_SIM_PLAIN_TRANSFER;
}

static void end(int token, uintptr_t start, ssize_t moved, bool is_write)
{
    if (token == GT_SIM_PLAIN_TRANSFER)
        return;
    int saved_errno = errno;
    transfer_hooks->end(token, start, moved > 0 ? (size_t)moved : 0, is_write);
    errno = saved_errno;
}

/* The call moves up to `count` items of `unit` bytes at `bytes`, and returns how many it did. */
#define TRANSFER(Result, name, fallback, bytes, count, unit, is_write, parameters, arguments)      \
    WEAK Result name parameters                                                                    \
    {                                                                                              \
        static function *_Atomic next;                                                             \
        int token = begin((uintptr_t)(bytes), (count) * (unit));                                   \
        Result moved = NEXT(name, fallback) arguments;                                             \
        end(token, (uintptr_t)(bytes), (ssize_t)moved *(ssize_t)(unit), is_write);                 \
        return moved;                                                                              \
    }

/* clang-format off */
TRANSFER(size_t, fread, _IO_fread, ptr, n, size, true,
         (void *ptr, size_t size, size_t n, FILE *stream), (ptr, size, n, stream))
TRANSFER(size_t, fwrite, _IO_fwrite, ptr, n, size, false,
         (const void *ptr, size_t size, size_t n, FILE *s), (ptr, size, n, s))
TRANSFER(ssize_t, read, __read, buf, nbytes, 1, true,
         (int fd, void *buf, size_t nbytes), (fd, buf, nbytes))
TRANSFER(ssize_t, write, __write, buf, n, 1, false,
         (int fd, const void *buf, size_t n), (fd, buf, n))
TRANSFER(ssize_t, pread, __pread64, buf, nbytes, 1, true,
         (int fd, void *buf, size_t nbytes, off_t offset), (fd, buf, nbytes, offset))
TRANSFER(ssize_t, pread64, __pread64, buf, nbytes, 1, true,
         (int fd, void *buf, size_t nbytes, off64_t offset), (fd, buf, nbytes, offset))
TRANSFER(ssize_t, pwrite, __pwrite64, buf, n, 1, false,
         (int fd, const void *buf, size_t n, off_t offset), (fd, buf, n, offset))
TRANSFER(ssize_t, pwrite64, __pwrite64, buf, n, 1, false,
         (int fd, const void *buf, size_t n, off64_t offset), (fd, buf, n, offset))
/* clang-format on */

static ssize_t plain_writev(int fd, const struct iovec *iovec, int count)
{
    return syscall(SYS_writev, fd, iovec, count);
}

/* std::ofstream writes its own buffer and then the program's bytes with one such call. */
WEAK ssize_t writev(int fd, const struct iovec *iovec, int count)
{
    static function *_Atomic next;
    struct iovec last = count > 0 ? iovec[count - 1] : (struct iovec){0};
    int token = begin((uintptr_t)last.iov_base, last.iov_len);
    ssize_t moved = NEXT(writev, plain_writev)(fd, iovec, count);
    end(token, (uintptr_t)last.iov_base, moved > 0 ? (ssize_t)last.iov_len : 0, false);
    return moved;
}
