#include "modules/threads/pool.h"

/* About what it costs to sleep and be woken. */
enum { SPIN_NS = 50000 };

typedef struct Worker {
    WeftThread thread;
    WeftPool *pool;
    unsigned thread_index;
} Worker;

struct WeftPool {
    Worker *workers;
    unsigned worker_count;
    WeftMutex lock;
    WeftCondition work_posted;
    WeftCondition work_done;

    /* Under the lock. */
    WeftTaskFunction *function;
    void *context;
    uint64_t float_mode; /* the caller's, without which a result would depend on the thread */
    uint32_t count;
    uint32_t begun;
    uint32_t done;
    bool stopping;

    /* Batches of tasks. Changed under the lock, and watched without it. */
    uint32_t posted;
    uint32_t completed;
};

/* These two are called with the lock held, and let go of it meanwhile. */

static void spin_until_changed(WeftPool *pool, const uint32_t *word)
{
    uint32_t seen = *word;
    weft_mutex_unlock(&pool->lock);
    uint64_t start = weft_clock_ns();
    while (weft_atomic_load(word) == seen && weft_clock_ns() - start < SPIN_NS) {
    }
    weft_mutex_lock(&pool->lock);
}

static void take_tasks(WeftPool *pool, unsigned thread_index)
{
    while (pool->begun < pool->count) {
        uint32_t task = pool->begun++;
        weft_mutex_unlock(&pool->lock);
        /* The batch cannot be replaced before this task is done. */
        if (thread_index)
            weft_set_float_mode(pool->float_mode);
        pool->function(pool->context, task, thread_index);
        weft_mutex_lock(&pool->lock);
        if (++pool->done == pool->count) {
            weft_atomic_store(&pool->completed, pool->posted);
            weft_condition_wake_one(&pool->work_done);
        }
    }
}

static void work(void *argument)
{
    const Worker *worker = argument;
    WeftPool *pool = worker->pool;
    weft_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->begun < pool->count) {
            take_tasks(pool, worker->thread_index);
            spin_until_changed(pool, &pool->posted);
        } else {
            weft_condition_wait(&pool->work_posted, &pool->lock);
        }
    }
    weft_mutex_unlock(&pool->lock);
}

WeftPool *weft_pool_start(WeftMemory *memory, unsigned workers)
{
    WeftPool *pool = weft_allocate_zeroed(memory, sizeof *pool, _Alignof(WeftPool));
    if (!pool || !weft_grow(memory, &pool->workers, workers, sizeof(Worker), false))
        return NULL;
    weft_mutex_init(&pool->lock);
    weft_condition_init(&pool->work_posted);
    weft_condition_init(&pool->work_done);
    for (; pool->worker_count < workers; pool->worker_count++) {
        Worker *worker = &pool->workers[pool->worker_count];
        *worker = (Worker){{.run = work, .argument = worker}, pool, pool->worker_count + 1};
        if (!weft_thread_start(&worker->thread))
            break;
    }
    return pool;
}

unsigned weft_pool_workers(const WeftPool *pool)
{
    return pool->worker_count;
}

static void unlock_and_wake(WeftPool *pool, unsigned workers)
{
    weft_mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < workers && i < pool->worker_count; i++)
        weft_condition_wake_one(&pool->work_posted);
}

void weft_pool_stop(WeftPool *pool)
{
    weft_mutex_lock(&pool->lock);
    pool->stopping = true;
    unlock_and_wake(pool, pool->worker_count);
    for (unsigned i = 0; i < pool->worker_count; i++)
        weft_thread_join(&pool->workers[i].thread);
    weft_condition_destroy(&pool->work_done);
    weft_condition_destroy(&pool->work_posted);
    weft_mutex_destroy(&pool->lock);
}

void weft_pool_run(WeftPool *pool, WeftTaskFunction *function, void *context, uint32_t count,
                   unsigned helpers)
{
    if (!helpers) {
        for (uint32_t task = 0; task < count; task++)
            function(context, task, 0);
        return;
    }
    weft_mutex_lock(&pool->lock);
    pool->function = function;
    pool->context = context;
    pool->float_mode = weft_float_mode();
    pool->count = count;
    pool->begun = pool->done = 0;
    weft_atomic_store(&pool->posted, pool->posted + 1);
    unlock_and_wake(pool, helpers);

    /* The caller waits only for tasks that have begun, never for a worker to wake. */
    weft_mutex_lock(&pool->lock);
    take_tasks(pool, 0);
    if (pool->done < count)
        spin_until_changed(pool, &pool->completed);
    while (pool->done < count)
        weft_condition_wait(&pool->work_done, &pool->lock);
    weft_mutex_unlock(&pool->lock);
}

void weft_pool_abandon(WeftPool *pool)
{
    weft_mutex_lock(&pool->lock);
    if (pool->done < pool->count) {
        pool->count = pool->begun;
        pool->done++;
    }
    while (pool->done < pool->count)
        weft_condition_wait(&pool->work_done, &pool->lock);
    weft_mutex_unlock(&pool->lock);
}
