#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's switch for sched_getaffinity */

#include "cli/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MAX_WORKERS = 256,
    WORKER_STACK_BYTES = 4 << 20,     /* macOS would give a thread only 512 KB */
    WORKER_ADDRESS_BYTES = 128 << 20, /* for its stack, its heap and an ordinary dump */
};

typedef struct {
    Task *task;
    void *context;
    size_t count;
    atomic_size_t taken;
} Work;

/* A CI container is often given a few cores of a large machine. */
static size_t usable_cores(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (size_t)CPU_COUNT(&allowed);
    }
#endif
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

static size_t worker_count(size_t tasks, size_t jobs)
{
    size_t count = jobs > 0 ? jobs : usable_cores();
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur / WORKER_ADDRESS_BYTES < count) {
        count = address_space.rlim_cur / WORKER_ADDRESS_BYTES;
    }
    count = count < tasks ? count : tasks;
    return count < MAX_WORKERS ? count : MAX_WORKERS;
}

static void *take_tasks(void *argument)
{
    Work *const work = argument;
    for (size_t index = work->taken++; index < work->count; index = work->taken++) {
        work->task(work->context, index);
    }
    return nullptr;
}

/* If the system refuses a thread, those that it gave do all the work. */
size_t workers_run(Task *task, void *context, size_t count, size_t jobs)
{
    Work work = {task, context, count, 0};
    pthread_t others[MAX_WORKERS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    const size_t wanted = worker_count(count, jobs);
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&others[started], &attributes, take_tasks, &work) == 0) {
        started++;
    }
    pthread_attr_destroy(&attributes);
    take_tasks(&work);
    for (size_t i = 0; i < started; i++) {
        pthread_join(others[i], nullptr);
    }
    return started + 1;
}
