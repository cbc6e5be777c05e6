/* Events on their way to a tick, and the other values that a tick begins with. */
#include "queue.h"

/* ---- Entries ---- */

static void copy_entry(bo_run *run, bo_queue queue, size_t to, size_t from) {
    *bo_entry_event(run, queue, to) = *bo_entry_event(run, queue, from);
    for (size_t i = 0; i < run->crowd->program->entry_size; i++)
        bo_entry_fields(run, queue, to)[i] = bo_entry_fields(run, queue, from)[i];
    if (queue.due)
        run->slots[queue.due + to] = run->slots[queue.due + from];
}

static inline void remove_entries(bo_run *run, bo_queue queue, size_t position, size_t removed) {
    size_t count = run->cells[queue.count];
    for (; position + removed < count; position++)
        copy_entry(run, queue, position, position + removed);
    run->cells[queue.count] = (uint16_t)position;
    for (; position < count; position++) {
        bo_entry_clear(run, queue, position);
        if (queue.due)
            run->slots[queue.due + position] = 0;
    }
}

void bo_queue_lose(bo_run *run, size_t count) {
    uint32_t cell = run->crowd->program->lost;
    count += run->cells[cell];
    if (cell)
        run->cells[cell] = count < UINT16_MAX ? (uint16_t)count : UINT16_MAX;
}

/* Returns the place for the entry's fields, or NULL if it is lost. Timers are kept in the order of
 * `due`, behind those of the batch. */
static inline double *add_entry(bo_run *run, bo_queue queue, size_t event, double due) {
    const bo_program *program = run->crowd->program;
    if (run->cells[queue.count] == program->capacity) {
        bo_queue_lose(run, 1);
        return NULL;
    }
    size_t position = run->cells[queue.count]++;
    if (queue.due) {
        for (; position > run->due && run->slots[queue.due + position - 1] > due; position--)
            copy_entry(run, queue, position, position - 1);
        run->slots[queue.due + position] = due;
        memset(bo_entry_fields(run, queue, position), 0, program->entry_size * sizeof(double));
    }
    *bo_entry_event(run, queue, position) = (uint16_t)event;
    return bo_entry_fields(run, queue, position);
}

/* ---- A tick ---- */

void bo_draw(bo_run *run) {
    const bo_program *program = run->crowd->program;
    for (size_t i = 0; i < program->draws.count; i++)
        run->slots[program->draws.items[i]] = bo_random(run);
}

static inline size_t load_from_batch(bo_run *run, size_t position) {
    const bo_program *program = run->crowd->program;
    return position < run->due ? bo_entry_load(run, program->timers, position)
                               : bo_entry_load(run, program->queue, position - run->due);
}

void bo_tick_open(bo_run *run, double elapsed) {
    const bo_program *program = run->crowd->program;
    double *slots = run->slots;
    if (program->dt_slot)
        slots[program->dt_slot] = elapsed;
    bo_draw(run);
    bo_flags_turn(program, slots);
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
    const bo_program *program = run->crowd->program;
    if (run->batch == 1 && !run->due && !program->draws.count && !program->raised.count)
        return *bo_entry_event(run, program->queue, 0); /* nothing has been loaded over it */
    bo_draw(run);
    return load_from_batch(run, position);
}

ptrdiff_t bo_raised_take(bo_run *run) {
    bo_queue raised = run->crowd->program->raised;
    if (!run->cells[raised.count])
        return -1;
    bo_draw(run);
    size_t event = bo_entry_load(run, raised, 0);
    remove_entries(run, raised, 0, 1);
    return (ptrdiff_t)event;
}

void bo_raised_drop(bo_run *run) {
    bo_queue raised = run->crowd->program->raised;
    bo_queue_lose(run, run->cells[raised.count]);
    remove_entries(run, raised, 0, run->cells[raised.count]);
}

/* ---- Sending ---- */

static inline void fill_entry(double *entry, const bo_event *event, const double *fields,
                              size_t count) {
    for (size_t i = 0; i < event->held.count; i++) {
        const bo_held *held = &event->held.items[i];
        double value = (BO_SELDOM(held->field >= count) ? event->defaults : fields)[held->field];
        entry[i] = BO_SELDOM(held->boolean) ? value != 0 : value;
    }
}

/* Without a queue, an event is only a flag for the next tick. */
bool bo_queue_add(bo_run *run, bo_queue queue, size_t number, const double *fields, size_t count,
                  double due) {
    const bo_event *event = &run->crowd->program->events.items[number];
    if (!run->crowd->program->capacity) {
        run->slots[event->flag + BO_EVENT_NEXT] = true;
        return true;
    }
    double *entry = add_entry(run, queue, number, due);
    if (entry)
        fill_entry(entry, event, fields, count);
    return entry;
}

bool bo_queue_post(bo_run *run, size_t event, const double *fields, size_t count) {
    return bo_queue_add(run, run->crowd->program->queue, event, fields, count, 0);
}

bo_result bo_queue_send(bo_run *run, const bo_unit *step) {
    const bo_program *program = run->crowd->program;
    const bo_event *event = &program->events.items[step->subject];
    double fields[BO_MAX_FIELDS];
    for (size_t i = 0; i < step->args.count; i++)
        fields[event->held.items[i].field] = bo_evaluate(run, step->args.items[i]);
    double delay = step->delay ? bo_evaluate(run, step->delay) : 0;
    double due = run->slots[BO_SLOT_CLOCK] + (delay > 0 ? delay : 0);
    bo_queue queue = step->delay    ? program->timers
                     : step->raises ? program->raised
                                    : program->queue;
    return bo_queue_add(run, queue, step->subject, fields, event->fields.count, due) ? BO_SUCCESS
                                                                                     : BO_FAILURE;
}

void bo_queue_cancel(bo_run *run, size_t event) {
    bo_queue timers = run->crowd->program->timers;
    for (size_t position = run->cells[timers.count]; position-- > run->due;)
        if (*bo_entry_event(run, timers, position) == event)
            remove_entries(run, timers, position, 1);
}

void bo_queue_withdraw(bo_run *run) {
    const bo_program *program = run->crowd->program;
    remove_entries(run, program->timers, 0, run->cells[program->timers.count]);
    remove_entries(run, program->raised, 0, run->cells[program->raised.count]);
}

BO_APART bo_receipt post(bo_agent agent, size_t number, const double *fields, size_t count) {
    const bo_program *program = agent.crowd->program;
    size_t events = program->events.count;
    if (number >= events + program->messages.count)
        return BO_UNHEARD;
    bo_run run = bo_run_of(agent);
    size_t message = number < events ? program->events.items[number].message : number - events + 1;
    if (message)
        return bo_mail_post(&run, &program->messages.items[message - 1], fields, count);
    return bo_queue_post(&run, number, fields, count) ? BO_QUEUED : BO_FULL;
}

/* Most posts are of a plain event, and find the queue empty. */
bo_receipt bo_agent_post(bo_agent agent, ptrdiff_t event, const double *fields, size_t count) {
    const bo_program *program = agent.crowd->program;
    const bo_run run = bo_run_of(agent); /* no pointer to it escapes, so it is never built */
    size_t number = (size_t)event;
    if (BO_SELDOM(number >= program->events.count || program->events.items[number].message ||
                  !program->capacity || run.cells[program->queue.count]))
        return post(agent, number, fields, count);
    run.cells[program->queue.count] = 1;
    *bo_entry_event(&run, program->queue, 0) = (uint16_t)number;
    fill_entry(bo_entry_fields(&run, program->queue, 0), &program->events.items[number], fields,
               count);
    return BO_QUEUED;
}

bool bo_agent_send(bo_agent agent, const char *event) {
    return bo_agent_post(agent, bo_program_event(agent.crowd->program, event), NULL, 0) ==
           BO_QUEUED;
}

size_t bo_agent_lost(bo_agent agent) {
    size_t stranded = agent.crowd->stranded ? agent.crowd->stranded[agent.index] : 0;
    return stranded + bo_run_of(agent).cells[agent.crowd->program->lost];
}
