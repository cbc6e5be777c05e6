/* Mailboxes and the team blackboard. A tick touches only its own agent's copy of either, and
 * bo_team_deliver reconciles the copies, so the order of ticks cannot matter. */
#include "queue.h"

#include <string.h>

static double *letter_at(const bo_run *run, bo_box box, size_t position) {
    return run->slots + box.slot + position * run->crowd->program->letter_size;
}

static void remove_letter(bo_run *run, bo_box box, size_t position) {
    size_t size = run->crowd->program->letter_size * sizeof(double), left = --run->cells[box.count];
    memmove(letter_at(run, box, position), letter_at(run, box, position + 1),
            (left - position) * size);
    memset(letter_at(run, box, left), 0, size);
}

void bo_mail_push(bo_run *run, bo_box box, const double *letter, size_t size) {
    const bo_program *program = run->crowd->program;
    if (run->cells[box.count] == program->mailbox)
        remove_letter(run, box, 0);
    double *to = letter_at(run, box, run->cells[box.count]++);
    for (size_t i = 0; i < program->letter_size; i++)
        to[i] = i < size ? letter[i] : 0;
}

bo_result bo_mail_send(bo_run *run, const bo_unit *step) {
    const bo_program *program = run->crowd->program;
    if (run->cells[program->outbox.count] == program->mailbox)
        return BO_FAILURE;
    double letter[BO_LETTER_FIELDS + BO_MAX_PARAMETERS];
    letter[BO_LETTER_MESSAGE] = program->messages.items[step->subject].symbol;
    letter[BO_LETTER_MEMBER] = step->value ? bo_evaluate(run, step->value) : 0;
    for (size_t i = 0; i < step->args.count; i++)
        letter[BO_LETTER_FIELDS + i] = bo_evaluate(run, step->args.items[i]);
    bo_mail_push(run, program->outbox, letter, BO_LETTER_FIELDS + step->args.count);
    return BO_SUCCESS;
}

static bool is_about(const bo_run *run, size_t position, uint32_t message) {
    const bo_program *program = run->crowd->program;
    return letter_at(run, program->inbox, position)[BO_LETTER_MESSAGE] ==
           program->messages.items[message].symbol;
}

size_t bo_mail_waiting(const bo_run *run, uint32_t message) {
    size_t count = 0;
    for (size_t i = 0; i < run->cells[run->crowd->program->inbox.count]; i++)
        count += is_about(run, i, message);
    return count;
}

static void store(bo_run *run, const bo_term *output, double value) {
    if (output && output->op == BO_OP_VARIABLE)
        run->slots[output->index] = value;
}

bo_result bo_mail_receive(bo_run *run, const bo_unit *step) {
    bo_box inbox = run->crowd->program->inbox;
    for (size_t position = 0; position < run->cells[inbox.count]; position++) {
        if (!is_about(run, position, step->subject))
            continue;
        const double *letter = letter_at(run, inbox, position);
        for (size_t i = 0; i < step->args.count; i++)
            store(run, step->args.items[i], letter[BO_LETTER_FIELDS + i]);
        store(run, step->value, letter[BO_LETTER_MEMBER]);
        remove_letter(run, inbox, position);
        return BO_SUCCESS;
    }
    return BO_FAILURE;
}

/* A heard message has its own fields, and then perhaps who sent it. */
void bo_mail_hear(bo_run *run, const bo_signature *message, const double *letter, size_t size) {
    double fields[BO_MAX_FIELDS];
    size_t count = message->parameters.count;
    for (size_t i = 0; i < count; i++)
        fields[i] = BO_LETTER_FIELDS + i < size ? letter[BO_LETTER_FIELDS + i] : 0;
    fields[count] = letter[BO_LETTER_MEMBER];
    bo_queue_post(run, message->event - 1, fields, count + 1);
}

/* A member gets only the messages that its behaviour looks for, so that others cannot crowd them
 * out. */
static void take(bo_run *run, const bo_signature *message, const double *letter, size_t size) {
    if (message->received)
        bo_mail_push(run, run->crowd->program->inbox, letter, size);
    if (message->event)
        bo_mail_hear(run, message, letter, size);
}

/* It goes to the queue and the inbox that want it, or if either is full, to neither. */
bo_receipt bo_mail_post(bo_run *run, const bo_signature *message, const double *fields,
                        size_t count) {
    const bo_program *program = run->crowd->program;
    if (!message->received && !message->event)
        return BO_UNHEARD;
    if ((message->received && run->cells[program->inbox.count] == program->mailbox) ||
        (message->event && run->cells[program->queue.count] == program->capacity)) {
        bo_queue_lose(run, 1);
        return BO_FULL;
    }
    const bo_event *heard = message->event ? &program->events.items[message->event - 1] : NULL;
    size_t own = message->parameters.count;
    double letter[BO_LETTER_FIELDS + BO_MAX_PARAMETERS] = {message->symbol};
    for (size_t i = 0; i < own; i++) {
        double usual = heard && i < heard->fields.count ? heard->defaults[i] : 0;
        double value = i < count ? fields[i] : usual;
        letter[BO_LETTER_FIELDS + i] =
            message->parameters.items[i].type == BO_TYPE_BOOLEAN ? value != 0 : value;
    }
    if (count > own)
        letter[BO_LETTER_MEMBER] = fields[own];
    take(run, message, letter, BO_LETTER_FIELDS + own);
    return BO_QUEUED;
}

static void hand_over(bo_agent member, const double *letter, size_t size) {
    const bo_program *program = member.crowd->program;
    bo_run run = bo_run_of(member);
    for (size_t i = 0; i < program->messages.count && !run.cells[BO_CELL_STOPPED]; i++)
        if (program->messages.items[i].symbol == letter[BO_LETTER_MESSAGE])
            take(&run, &program->messages.items[i], letter, size);
}

static void deliver_from(const bo_agent *members, size_t count, size_t sender) {
    const bo_program *program = members[sender].crowd->program;
    bo_run run = bo_run_of(members[sender]);
    while (run.cells[program->outbox.count]) {
        double *letter = letter_at(&run, program->outbox, 0), to = letter[BO_LETTER_MEMBER];
        letter[BO_LETTER_MEMBER] = (double)(sender + 1);
        if (to == 0) {
            for (size_t i = 0; i < count; i++)
                if (i != sender)
                    hand_over(members[i], letter, program->letter_size);
        } else if (to >= 1 && to <= (double)count && to == (double)(size_t)to) {
            hand_over(members[(size_t)to - 1], letter, program->letter_size);
        }
        remove_letter(&run, program->outbox, 0);
    }
}

/* The first slot of a member's copy of a team variable, with all its lanes; or 0. */
static uint32_t team_copy(bo_agent member, const bo_stored *wanted) {
    const bo_program *program = member.crowd->program;
    for (size_t i = 0; i < program->variables.count; i++) {
        const bo_stored *own = &program->variables.items[i];
        if (own->team && own->width == wanted->width && strcmp(own->name, wanted->name) == 0)
            return own->slot;
    }
    return 0;
}

/* The last member to have changed its copy wins, with all its lanes. If none has, the most recent
 * agreement stands, which is how a newcomer catches up. */
static void agree(const bo_agent *members, size_t count, const bo_stored *variable) {
    double value[BO_MAX_LANES] = {0}, round = -1;
    size_t lanes = bo_lanes(variable->width);
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = team_copy(members[i], variable);
        if (!slot)
            continue;
        const double *copy = bo_run_of(members[i]).slots + slot;
        bool changes = false;
        for (size_t k = 0; k < lanes; k++)
            changes |= copy[k * BO_TEAM_SLOTS] != copy[k * BO_TEAM_SLOTS + BO_TEAM_AGREED];
        if (changes || (!changed && copy[BO_TEAM_ROUND] > round))
            for (size_t k = 0; k < lanes; k++)
                value[k] = copy[k * BO_TEAM_SLOTS];
        changed |= changes;
        round = copy[BO_TEAM_ROUND] > round ? copy[BO_TEAM_ROUND] : round;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = team_copy(members[i], variable);
        double *copy = bo_run_of(members[i]).slots + slot;
        for (size_t k = 0; slot && k < lanes; k++, copy += BO_TEAM_SLOTS) {
            copy[0] = copy[BO_TEAM_AGREED] = value[k];
            copy[BO_TEAM_ROUND] = round + changed;
        }
    }
}

void bo_team_deliver(const bo_agent *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const bo_program *program = members[i].crowd->program;
        for (size_t k = 0; k < program->variables.count;) {
            const bo_stored *variable = &program->variables.items[k];
            /* Each is settled once, at the first member that has it. */
            bool first = variable->team;
            for (size_t before = i; first && before-- > 0;)
                first = !team_copy(members[before], variable);
            if (first)
                agree(members + i, count - i, variable);
            k += bo_lanes(variable->width);
        }
        deliver_from(members, count, i);
    }
}
