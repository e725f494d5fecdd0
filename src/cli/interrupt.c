#include "cli/interrupt.h"

#include "base/bytes.h"

#include <pthread.h>
#include <signal.h>

static sigset_t watched;
static void (*clean_up_first)(void);

static void *wait_for_signal(void *unused)
{
    int number;
    if (sigwait(&watched, &number) == 0) {
        clean_up_first();
        pthread_sigmask(SIG_UNBLOCK, &watched, nullptr);
        raise(number);
    }
    return unused;
}

bool interrupt_watch(void (*clean_up)(void), Error *error)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    clean_up_first = clean_up;
    sigemptyset(&watched);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        /* One that the caller has switched off, as nohup does, stays off. */
        struct sigaction action;
        if (sigaction(endings[i], nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&watched, endings[i]);
        }
    }
    pthread_sigmask(SIG_BLOCK, &watched, nullptr);
    pthread_t watcher;
    const int cause = pthread_create(&watcher, nullptr, wait_for_signal, nullptr);
    if (cause != 0) {
        return error_set(error, "cannot start a thread: %s", strerror(cause));
    }
    pthread_detach(watcher);
    return true;
}
