/* Moves the events and the mail that wait for an agent to an edited program. They follow their
 * names, field by field. What the new program has no use for is dropped. */
#include "queue.h"

static bool is_same_field(bo_parameter a, bo_parameter b) {
    return a.type == b.type && strcmp(a.name, b.name) == 0;
}

static const bo_signature *message_of(const bo_program *program, double symbol) {
    for (size_t i = 0; i < program->messages.count; i++)
        if (program->messages.items[i].symbol == symbol)
            return &program->messages.items[i];
    return NULL;
}

/* ---- Events ---- */

/* A program with no queue has no cell for the count, so its crowd keeps that. */
static void lose(bo_run *to, size_t count) {
    if (to->crowd->program->lost) {
        bo_queue_lose(to, count);
    } else if (count && to->crowd->stranded) {
        uint16_t *stranded = &to->crowd->stranded[to->call.agent];
        count += *stranded;
        *stranded = count < UINT16_MAX ? (uint16_t)count : UINT16_MAX;
    }
}

void bo_stranded_forget(bo_run *run) {
    if (run->crowd->stranded)
        run->crowd->stranded[run->call.agent] = 0;
}

/* The event with that name, or NULL. */
static const bo_event *twin_of(const bo_program *program, const bo_event *event) {
    size_t number = (size_t)bo_program_event(program, event->name);
    return number < program->events.count ? &program->events.items[number] : NULL;
}

static double entry_field(const bo_event *event, const double *entry, bo_parameter wanted,
                          double otherwise) {
    for (size_t i = 0; i < event->held.count; i++)
        if (is_same_field(event->fields.items[event->held.items[i].field], wanted))
            return entry[i];
    return otherwise;
}

/* A message that was only heard has no letter yet, if the new program looks for one. */
static void write_letter(const bo_signature *was, const bo_event *event, const double *entry,
                         bo_run *to) {
    const bo_signature *is = message_of(to->crowd->program, was->symbol);
    if (was->received || !is || !is->received)
        return;
    double letter[BO_LETTER_FIELDS + BO_MAX_PARAMETERS] = {is->symbol};
    if (event->fields.count > was->parameters.count)
        letter[BO_LETTER_MEMBER] =
            entry_field(event, entry, event->fields.items[was->parameters.count], 0);
    for (size_t i = 0; i < is->parameters.count; i++)
        letter[BO_LETTER_FIELDS + i] = entry_field(event, entry, is->parameters.items[i], 0);
    bo_mail_push(to, to->crowd->program->inbox, letter, BO_LETTER_FIELDS + is->parameters.count);
}

static void carry_entries(const bo_run *from, bo_queue old, bo_run *to, bo_queue new) {
    const bo_program *source = from->crowd->program, *program = to->crowd->program;
    for (size_t i = 0; i < from->cells[old.count]; i++) {
        const bo_event *was = &source->events.items[*bo_entry_event(from, old, i)];
        const bo_event *is = twin_of(program, was);
        const double *entry = bo_entry_fields(from, old, i);
        if (was->message)
            write_letter(&source->messages.items[was->message - 1], was, entry, to);
        if (!is)
            continue;
        double fields[BO_MAX_FIELDS];
        for (size_t k = 0; k < is->fields.count; k++)
            fields[k] = entry_field(was, entry, is->fields.items[k], is->defaults[k]);
        bo_queue_add(to, new, (size_t)(is - program->events.items), fields, is->fields.count,
                     old.due ? from->slots[old.due + i] : 0);
    }
}

/* ---- Mail ---- */

/* What a letter holds for a field of that name and type, or else 0. */
static double letter_field(const bo_signature *message, const double *letter, bo_parameter wanted) {
    for (size_t i = 0; i < message->parameters.count; i++)
        if (is_same_field(message->parameters.items[i], wanted))
            return letter[BO_LETTER_FIELDS + i];
    return 0;
}

/* An incoming letter that has not been heard becomes an event, if the new program waits for one. */
static void carry_mail(const bo_run *from, bo_box old, bo_run *to, bo_box new, bool incoming) {
    for (size_t i = 0; i < from->cells[old.count]; i++) {
        const double *letter = from->slots + old.slot + i * from->crowd->program->letter_size;
        const bo_signature *was = message_of(from->crowd->program, letter[BO_LETTER_MESSAGE]);
        const bo_signature *is = message_of(to->crowd->program, letter[BO_LETTER_MESSAGE]);
        if (!was || !is)
            continue;
        double copy[BO_LETTER_FIELDS + BO_MAX_PARAMETERS];
        size_t size = BO_LETTER_FIELDS + is->parameters.count;
        memcpy(copy, letter, BO_LETTER_FIELDS * sizeof *copy);
        for (size_t k = 0; k < is->parameters.count; k++)
            copy[BO_LETTER_FIELDS + k] = letter_field(was, letter, is->parameters.items[k]);
        if (incoming ? is->received : new.count != 0)
            bo_mail_push(to, new, copy, size);
        if (incoming && is->event && !was->event)
            bo_mail_hear(to, is, copy, size);
    }
}

/* ---- An agent ---- */

void bo_posted_forget(bo_run *run) {
    const bo_program *program = run->crowd->program;
    run->cells[program->queue.count] = run->cells[program->inbox.count] = 0;
    run->cells[program->lost] = 0;
    for (size_t i = 0; i < program->events.count && !program->capacity; i++)
        run->slots[program->events.items[i].flag + BO_EVENT_NEXT] = false;
}

void bo_posted_carry(const bo_run *from, bo_run *to) {
    const bo_program *old = from->crowd->program, *new = to->crowd->program;
    lose(to, from->cells[old->lost]);
    for (size_t i = 0; i < old->events.count && !old->capacity; i++) {
        const bo_event *was = &old->events.items[i], *is = twin_of(new, was);
        if (is && from->slots[was->flag + BO_EVENT_NEXT] != 0)
            bo_queue_post(to, (size_t)(is - new->events.items), NULL, 0);
    }
    carry_mail(from, old->inbox, to, new->inbox, true);
    carry_entries(from, old->queue, to, new->queue);
}

void bo_waiting_carry(const bo_run *from, bo_run *to) {
    const bo_program *old = from->crowd->program, *new = to->crowd->program;
    for (size_t i = 0; i < old->events.count; i++) {
        const bo_event *was = &old->events.items[i], *is = twin_of(new, was);
        if (is && was->flag && is->flag)
            to->slots[is->flag] = from->slots[was->flag];
    }
    carry_entries(from, old->raised, to, new->raised.count ? new->raised : new->queue);
    if (new->timers.due)
        carry_entries(from, old->timers, to, new->timers);
    else
        lose(to, from->cells[old->timers.count]);
    carry_mail(from, old->outbox, to, new->outbox, false);
    bo_posted_carry(from, to);
}
