/* Preloaded to set the time to $NOW. Sleeping moves it on at once, and a fork prints it instead of starting a job. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static time_t slept;
static int firings;

time_t time(time_t *out) {
    time_t now = atol(getenv("NOW")) + slept;
    if (out) *out = now;
    return now;
}

int clock_gettime(clockid_t clock, struct timespec *out) {
    if (clock != CLOCK_REALTIME) return syscall(SYS_clock_gettime, clock, out);
    *out = (struct timespec){time(NULL), 0};
    return 0;
}

unsigned sleep(unsigned seconds) {
    slept += seconds;
    if (slept > atol(getenv("HORIZON"))) exit(0);
    return 0;
}

pid_t fork(void) {
    printf("%ld\n", (long)time(NULL));
    if (++firings == atoi(getenv("FIRINGS"))) exit(0);
    return 1;
}
