/* Events on their way to a tick, and the other values that a tick begins with. */
#include "run.h"

#include <string.h>

/* ---- Entries ---- */

static uint16_t *event_at(const bo_run *run, bo_queue queue, size_t position) {
    return run->cells + queue.count + 1 + position;
}

static double *fields_at(const bo_run *run, bo_queue queue, size_t position) {
    return run->slots + queue.slot + position * run->crowd->program->entry_size;
}

static void copy_entry(bo_run *run, bo_queue queue, size_t to, size_t from) {
    *event_at(run, queue, to) = *event_at(run, queue, from);
    for (size_t i = 0; i < run->crowd->program->entry_size; i++)
        fields_at(run, queue, to)[i] = fields_at(run, queue, from)[i];
    if (queue.due)
        run->slots[queue.due + to] = run->slots[queue.due + from];
}

/* What is vacated is zeroed, so that agents in the same state have the same snapshot. */
static void remove_entries(bo_run *run, bo_queue queue, size_t position, size_t removed) {
    size_t count = run->cells[queue.count];
    for (; position + removed < count; position++)
        copy_entry(run, queue, position, position + removed);
    run->cells[queue.count] = (uint16_t)position;
    for (; position < count; position++) {
        *event_at(run, queue, position) = 0;
        for (size_t i = 0; i < run->crowd->program->entry_size; i++)
            fields_at(run, queue, position)[i] = 0;
        if (queue.due)
            run->slots[queue.due + position] = 0;
    }
}

static void lose(bo_run *run, size_t count) {
    uint32_t cell = run->crowd->program->lost;
    count += run->cells[cell];
    if (cell)
        run->cells[cell] = count < UINT16_MAX ? (uint16_t)count : UINT16_MAX;
}

/* Returns the place for the entry's fields, or NULL if it is lost. Timers are kept in the order of
 * `due`, behind those of the batch. */
static double *add_entry(bo_run *run, bo_queue queue, size_t event, double due) {
    const bo_program *program = run->crowd->program;
    if (run->cells[queue.count] == program->capacity) {
        lose(run, 1);
        return NULL;
    }
    size_t position = run->cells[queue.count]++;
    if (queue.due) {
        for (; position > run->due && run->slots[queue.due + position - 1] > due; position--)
            copy_entry(run, queue, position, position - 1);
        run->slots[queue.due + position] = due;
        memset(fields_at(run, queue, position), 0, program->entry_size * sizeof(double));
    }
    *event_at(run, queue, position) = (uint16_t)event;
    return fields_at(run, queue, position);
}

static size_t load_entry(bo_run *run, bo_queue queue, size_t position) {
    size_t number = *event_at(run, queue, position);
    const bo_event *event = &run->crowd->program->events.items[number];
    const double *fields = fields_at(run, queue, position);
    if (event->flag)
        run->slots[event->flag] = true;
    for (size_t i = 0; i < event->held.count; i++)
        run->slots[event->held.items[i].slot] = fields[i];
    return number;
}

/* ---- A tick ---- */

void bo_draw(bo_run *run) {
    const bo_program *program = run->crowd->program;
    for (size_t i = 0; i < program->draws.count; i++)
        run->slots[program->draws.items[i]] = bo_random(run);
}

static size_t load_from_batch(bo_run *run, size_t position) {
    const bo_program *program = run->crowd->program;
    return position < run->due ? load_entry(run, program->timers, position)
                               : load_entry(run, program->queue, position - run->due);
}

void bo_tick_open(bo_run *run, double elapsed) {
    const bo_program *program = run->crowd->program;
    double *slots = run->slots;
    if (program->dt_slot)
        slots[program->dt_slot] = elapsed;
    bo_draw(run);
    for (size_t i = 0; i < program->flags.count; i++) {
        double *flag = &slots[program->flags.items[i]];
        flag[0] = program->capacity ? false : flag[BO_EVENT_NEXT];
        if (!program->capacity)
            flag[BO_EVENT_NEXT] = false;
    }
    if (program->trail)
        memset(run->cells + program->trail, 0, BO_TRAIL * sizeof *run->cells);
    run->due = 0;
    while (run->due < run->cells[program->timers.count] &&
           slots[program->timers.due + run->due] <= slots[BO_SLOT_CLOCK])
        run->due++;
    run->batch = run->due + run->cells[program->queue.count];
    for (size_t i = 0; i < run->batch; i++)
        load_from_batch(run, i);
}

void bo_tick_close(bo_run *run) {
    const bo_program *program = run->crowd->program;
    if (run->due)
        remove_entries(run, program->timers, 0, run->due);
    if (run->batch > run->due)
        remove_entries(run, program->queue, 0, run->batch - run->due);
    run->batch = run->due = 0;
}

size_t bo_batch_take(bo_run *run, size_t position) {
    bo_draw(run);
    return load_from_batch(run, position);
}

ptrdiff_t bo_raised_take(bo_run *run) {
    bo_queue raised = run->crowd->program->raised;
    if (!run->cells[raised.count])
        return -1;
    bo_draw(run);
    size_t event = load_entry(run, raised, 0);
    remove_entries(run, raised, 0, 1);
    return (ptrdiff_t)event;
}

void bo_raised_drop(bo_run *run) {
    bo_queue raised = run->crowd->program->raised;
    lose(run, run->cells[raised.count]);
    remove_entries(run, raised, 0, run->cells[raised.count]);
}

/* ---- Sending ---- */

ptrdiff_t bo_program_event(const bo_program *program, const char *name) {
    for (size_t i = 0; i < program->events.count; i++)
        if (strcmp(program->events.items[i].name, name) == 0)
            return (ptrdiff_t)i;
    return -1;
}

bo_receipt bo_agent_post(bo_agent agent, ptrdiff_t number, const double *fields, size_t count) {
    const bo_program *program = agent.crowd->program;
    if ((size_t)number >= program->events.count)
        return BO_UNHEARD;
    const bo_event *event = &program->events.items[number];
    bo_run run = bo_run_of(agent);
    if (!program->capacity) {
        run.slots[event->flag + BO_EVENT_NEXT] = true;
        return BO_QUEUED;
    }
    double *entry = add_entry(&run, program->queue, (size_t)number, 0);
    for (size_t i = 0; entry && i < event->held.count; i++) {
        size_t field = event->held.items[i].field;
        entry[i] = field < count ? fields[field] : event->fields.items[field].initial;
    }
    return entry ? BO_QUEUED : BO_FULL;
}

bool bo_agent_send(bo_agent agent, const char *event) {
    return bo_agent_post(agent, bo_program_event(agent.crowd->program, event), NULL, 0) ==
           BO_QUEUED;
}

size_t bo_agent_lost(bo_agent agent) {
    return bo_run_of(agent).cells[agent.crowd->program->lost];
}

void bo_queue_carry(const bo_run *from, bo_run *to) {
    const bo_program *old = from->crowd->program, *new = to->crowd->program;
    for (size_t i = 0; i < old->events.count; i++) {
        ptrdiff_t twin = bo_program_event(new, old->events.items[i].name);
        if (twin >= 0)
            memcpy(&to->slots[new->events.items[twin].flag],
                   &from->slots[old->events.items[i].flag], sizeof(double) * BO_EVENT_SLOTS);
    }
}
