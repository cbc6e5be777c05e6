/* Events on their way to a tick. What most ticks need of them is inline. */
#ifndef BO_QUEUE_H
#define BO_QUEUE_H

#include "run.h"

#include <string.h>

static inline uint16_t *bo_entry_event(const bo_run *run, bo_queue queue, size_t position) {
    return run->cells + queue.count + 1 + position;
}

static inline double *bo_entry_fields(const bo_run *run, bo_queue queue, size_t position) {
    return run->slots + queue.slot + position * run->crowd->program->entry_size;
}

/* Sets the flag and the fields of an entry's event, and returns that event. */
static inline size_t bo_entry_load(const bo_run *run, bo_queue queue, size_t position) {
    size_t number = *bo_entry_event(run, queue, position);
    const bo_event *event = &run->crowd->program->events.items[number];
    const double *fields = bo_entry_fields(run, queue, position);
    if (event->flag)
        run->slots[event->flag] = true;
    for (size_t i = 0; i < event->held.count; i++)
        run->slots[event->held.items[i].slot] = fields[i];
    return number;
}

/* What is vacated is zeroed, so that agents in the same state have the same snapshot. */
static inline void bo_entry_clear(const bo_run *run, bo_queue queue, size_t position) {
    size_t size = run->crowd->program->entry_size;
    *bo_entry_event(run, queue, position) = 0;
    if (size == 1) /* too little for a call */
        *bo_entry_fields(run, queue, position) = 0;
    else if (size)
        memset(bo_entry_fields(run, queue, position), 0, size * sizeof(double));
}

/* Clears the flags of events, or with no queue, raises those that have been sent. */
static inline void bo_flags_turn(const bo_program *program, double *slots) {
    for (size_t i = 0; i < program->flags.count; i++) {
        double *flag = &slots[program->flags.items[i]];
        flag[0] = program->capacity ? false : flag[BO_EVENT_NEXT];
        if (!program->capacity)
            flag[BO_EVENT_NEXT] = false;
    }
}

/* Does what bo_tick_open would, before the clock advances, but loads no event. Returns false, and
 * does nothing, if a timer is due or something is to be drawn or cleared. */
BO_COMMON bool bo_tick_open_quietly(const bo_program *program, double *slots, const uint16_t *cells,
                                    double elapsed) {
    if (!program->has_chores)
        return true;
    if (program->draws.count || program->trail ||
        (cells[program->timers.count] &&
         slots[program->timers.due] <= slots[BO_SLOT_CLOCK] + elapsed))
        return false;
    if (program->dt_slot)
        slots[program->dt_slot] = elapsed;
    bo_flags_turn(program, slots);
    return true;
}

/* The same, but false also if an event is waiting. Such a tick needs no closing. */
BO_COMMON bool bo_tick_open_idly(const bo_program *program, double *slots, const uint16_t *cells,
                                 double elapsed) {
    return !cells[program->queue.count] && bo_tick_open_quietly(program, slots, cells, elapsed);
}

/* Begins a tick whose clock has advanced: fills dt() and random(), and loads the batch. */
void bo_tick_open(bo_run *run, double elapsed);
/* Drops the batch. */
void bo_tick_close(bo_run *run);
/* Gives each random() a new value. */
void bo_draw(bo_run *run);
/* Draws, loads an entry of the batch, and returns its event. */
size_t bo_batch_take(bo_run *run, size_t position);
/* The same for the oldest raised event, which it removes. Returns -1 if there is none. */
ptrdiff_t bo_raised_take(bo_run *run);
/* Counts every raised event as lost. */
void bo_raised_drop(bo_run *run);
bo_result bo_queue_send(bo_run *run, const bo_unit *step);
void bo_queue_cancel(bo_run *run, size_t event);
/* Between ticks: drops every delayed event and every raised one. They do not count as lost. */
void bo_queue_withdraw(bo_run *run);
/* Queues an event from outside, as bo_agent_post does. Returns false if it is lost. */
bool bo_queue_post(bo_run *run, size_t event, const double *fields, size_t count);
/* The same for any of the queues. Only the timers look at `due`. */
bool bo_queue_add(bo_run *run, bo_queue queue, size_t number, const double *fields, size_t count,
                  double due);
/* Counts events as lost, if the program keeps that count. */
void bo_queue_lose(bo_run *run, size_t count);

#endif
