/* Preloaded into qlane, this logs every change to the databases in FAULTS_DIR, and every sync, to FAULTS_DIR/disk.log.
 * The sync that FAULTS_CUT counts to kills the process instead. disk.py then works out what a disk may have kept.
 * If FAULTS_ARMED names a file, syncs count only while that exists, and the fatal one first hangs for a second.
 *
 * An entry is a line `CALL NAME OFFSET LENGTH`, and LENGTH bytes. The directory itself is named `.`. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(call) ((__typeof__(&call))dlsym(RTLD_NEXT, #call))

/* Held from a call to its entry, so that the log has the order in which things happened. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *directory, *armed;
static FILE *log_file;
static long syncs_left;

__attribute__((constructor)) static void start(void) {
    char path[PATH_MAX];
    directory = getenv("FAULTS_DIR");
    armed = getenv("FAULTS_ARMED");
    syncs_left = atol(getenv("FAULTS_CUT"));
    snprintf(path, sizeof path, "%s/disk.log", directory);
    if (!(log_file = fopen(path, "ae"))) abort();
    /* Handlers write to no database. */
    unsetenv("LD_PRELOAD");
}

/* NULL for a file that is not followed. SQLite rebuilds its -shm file after a restart. */
static const char *name_of_path(const char *path) {
    size_t length = strlen(directory);
    if (strncmp(path, directory, length) != 0) return NULL;
    if (path[length] == '\0') return ".";
    if (fnmatch("/*.db?(-wal|-journal)", path + length, FNM_EXTMATCH | FNM_PATHNAME) != 0) return NULL;
    return path + length + 1;
}

static const char *name_of(int descriptor) {
    static __thread char path[PATH_MAX];
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(link, path, sizeof path - 1);
    path[length < 0 ? 0 : length] = '\0';
    return name_of_path(path);
}

static const char *begin(const char *name) {
    if (name) pthread_mutex_lock(&lock);
    return name;
}

/* Logs a call that succeeded, and passes its result on. */
static long end(long result, const char *call, const char *name, off64_t offset, const void *bytes) {
    if (!name) return result;
    int error = errno;
    if (result >= 0) {
        fprintf(log_file, "%s %s %lld %ld\n", call, name, (long long)offset, bytes ? result : 0);
        if (bytes) fwrite(bytes, 1, result, log_file);
        if (fflush(log_file) != 0) abort();
    }
    pthread_mutex_unlock(&lock);
    errno = error;
    return result;
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    const char *name = begin(flags & O_CREAT ? name_of_path(path) : NULL);
    return end(REAL(open64)(path, flags, mode), "create", name, 0, NULL);
}

int unlink(const char *path) {
    const char *name = begin(name_of_path(path));
    return end(REAL(unlink)(path), "unlink", name, 0, NULL);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t length, off64_t offset) {
    const char *name = begin(name_of(descriptor));
    return end(REAL(pwrite64)(descriptor, bytes, length, offset), "write", name, offset, bytes);
}

int ftruncate64(int descriptor, off64_t size) {
    const char *name = begin(name_of(descriptor));
    return end(REAL(ftruncate64)(descriptor, size), "truncate", name, size, NULL);
}

/* Nothing is really synced: the log alone decides what survives. */
int fsync(int descriptor) {
    const char *name = begin(name_of(descriptor));
    if (name && (!armed || access(armed, F_OK) == 0) && --syncs_left == 0) {
        if (armed) sleep(1);
        raise(SIGKILL);
    }
    return end(0, "sync", name, 0, NULL);
}

int fdatasync(int descriptor) { return fsync(descriptor); }
