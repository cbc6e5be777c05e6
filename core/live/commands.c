/* Boceto's commands. Each is read and checked whole before it changes anything. One that leaves its
 * reader `bad` is refused as malformed, whatever it returns. */
#include "state.h"

#include <stdlib.h>

typedef bo_status obedience(bo_live *live, bo_wire_reader *in, bo_error *err);

/* ---- What a command is about ---- */

static bo_member *read_agent(bo_live *live, bo_wire_reader *in, size_t *index, bo_error *err) {
    bo_member *member = bo_roster_find(live, bo_wire_get(in), index);
    if (!member)
        bo_fail(err, BO_ERROR_UNKNOWN, BO_NOWHERE, "the game has no such agent (list them again)");
    return member;
}

static bool is_of_kind(const bo_member *member, double kind) {
    return member->crowd && member->kind && (double)member->kind == kind;
}

static bo_member *read_agent_and_kind(bo_live *live, bo_wire_reader *in, size_t *index,
                                      bo_error *err) {
    bo_member *member = read_agent(live, in, index, err);
    if (!member || is_of_kind(member, bo_wire_get(in)))
        return member;
    bo_fail(err, BO_ERROR_INVALID, BO_NOWHERE, "the agent's behaviour has changed (try again)");
    return NULL;
}

static const bo_program *program_of_kind(const bo_live *live, double kind, bo_error *err) {
    for (size_t i = 0; i < live->member_count; i++)
        if (is_of_kind(live->members[i], kind))
            return live->members[i]->crowd->program;
    bo_fail(err, BO_ERROR_UNKNOWN, BO_NOWHERE,
            "no agent runs that version of the behaviour (try again)");
    return NULL;
}

static double read_value(bo_wire_reader *in, bo_type type) {
    double value = bo_wire_get(in);
    return type == BO_TYPE_BOOLEAN ? value != 0 : value;
}

/* ---- One agent ---- */

static bo_status obey_watch(bo_live *live, bo_wire_reader *in, bo_error *err) {
    size_t index = 0;
    bo_member *member = read_agent(live, in, &index, err);
    bool wanted = bo_wire_get_whole(in, 1);
    if (!member || in->bad)
        return BO_ERROR_UNKNOWN;
    if (wanted)
        return bo_roster_follow(member, index, err);
    bo_roster_unfollow(member, index);
    return BO_OK;
}

static bo_status obey_break(bo_live *live, bo_wire_reader *in, bo_error *err) {
    size_t index = 0;
    const bo_member *member = read_agent_and_kind(live, in, &index, err);
    if (!member)
        return BO_ERROR_UNKNOWN;
    if (!member->seats[index].tape)
        return bo_fail(err, BO_ERROR_INVALID, BO_NOWHERE,
                       "only a followed agent has breakpoints (follow it first)");
    return bo_breakpoints_read(member->seats[index].tape, in, err);
}

/* Stores the values unless `slots` is NULL. */
static void read_assignments(bo_wire_reader *in, const bo_program *program, double *slots) {
    while (bo_wire_has_more(in)) {
        size_t index = bo_wire_get_index(in, program->variables.count);
        if (in->bad)
            return;
        double value = read_value(in, program->variables.items[index].type);
        if (slots)
            slots[program->variables.items[index].slot] = value;
    }
}

static bo_status obey_set(bo_live *live, bo_wire_reader *in, bo_error *err) {
    size_t index = 0;
    const bo_member *member = read_agent_and_kind(live, in, &index, err);
    if (!member)
        return BO_ERROR_UNKNOWN;
    bo_wire_reader again = *in;
    read_assignments(in, member->crowd->program, NULL);
    if (!in->bad)
        read_assignments(&again, member->crowd->program,
                         bo_run_of((bo_agent){member->crowd, index}).slots);
    return BO_OK;
}

static bo_status obey_send(bo_live *live, bo_wire_reader *in, bo_error *err) {
    size_t index = 0, count = 0;
    const bo_member *member = read_agent_and_kind(live, in, &index, err);
    if (!member)
        return BO_ERROR_UNKNOWN;
    const bo_program *program = member->crowd->program;
    size_t event = bo_wire_get_index(in, program->events.count + program->messages.count);
    double fields[BO_MAX_FIELDS];
    while (bo_wire_has_more(in) && count < BO_MAX_FIELDS)
        fields[count++] = bo_wire_get(in);
    if (in->bad)
        return BO_ERROR_DAMAGED;
    bo_receipt receipt =
        bo_agent_post((bo_agent){member->crowd, index}, (ptrdiff_t)event, fields, count);
    if (receipt == BO_QUEUED)
        return BO_OK;
    return bo_fail(err, BO_ERROR_LIMIT, BO_NOWHERE, "'%s' %s", program->name,
                   receipt == BO_FULL ? "has no room for it (let the agent tick first)"
                                      : "never looks for that message");
}

/* ---- All the agents of a kind ---- */

/* Stores the values unless `constants` is NULL. */
static bo_status read_tunings(bo_wire_reader *in, const bo_program *program, double *constants,
                              bo_error *err) {
    while (bo_wire_has_more(in)) {
        size_t index = bo_wire_get_index(in, program->constants.count);
        if (in->bad)
            break;
        double value = read_value(in, program->constants.items[index].typed.type);
        if (bo_setting_check(&program->constants.items[index], value, err) != BO_OK)
            return BO_ERROR_INVALID;
        if (constants)
            constants[index] = value;
    }
    return in->bad ? BO_ERROR_DAMAGED : BO_OK;
}

static bo_status obey_tune(bo_live *live, bo_wire_reader *in, bo_error *err) {
    double kind = bo_wire_get(in);
    const bo_program *program = program_of_kind(live, kind, err);
    const bo_wire_reader pairs = *in;
    bo_status status = program ? read_tunings(in, program, NULL, err) : BO_ERROR_UNKNOWN;
    for (size_t i = 0; i < live->member_count && status == BO_OK; i++) {
        const bo_crowd *crowd = live->members[i]->crowd;
        bo_wire_reader again = pairs;
        if (is_of_kind(live->members[i], kind))
            status = read_tunings(&again, crowd->program, crowd->constants, err);
    }
    return status;
}

static bo_status read_sent_program(bo_wire_reader *in, bo_program **program, bo_error *err) {
    size_t size = bo_wire_get_whole(in, (size_t)(in->end - in->at));
    unsigned char *bytes = malloc(size + 1);
    if (!bytes)
        return bo_fail_memory(err);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)bo_wire_get_whole(in, UINT8_MAX);
    bo_status status = in->bad ? BO_ERROR_DAMAGED : bo_program_load(bytes, size, program, err);
    free(bytes);
    return status;
}

/* A constant that was changed in the game keeps its value, unless the new program has another than
 * the old one had. Boceto could only tune it again after some ticks had run without it. */
static bo_status swap_tuned(bo_live *live, bo_crowd *crowd, const bo_program *program,
                            bo_error *err) {
    size_t count = program->constants.count;
    double *carried = malloc((count + 1) * sizeof *carried);
    if (!carried)
        return bo_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        const bo_setting *now = &program->constants.items[i];
        const bo_setting *was = bo_program_constant(crowd->program, now->typed.name);
        bool is_same = was && was->typed.type == now->typed.type && was->value == now->value;
        carried[i] = is_same ? *bo_crowd_constant(crowd, now->typed.name) : now->value;
    }
    bo_status status = live->swap(live->context, crowd, program, err);
    for (size_t i = 0; i < count && status == BO_OK; i++) {
        const bo_setting *now = &program->constants.items[i];
        if (carried[i] != now->value) /* one that is out of the new range is refused */
            bo_crowd_set_constant(crowd, now->typed.name, carried[i], &(bo_error){0});
    }
    free(carried);
    return status;
}

/* A crowd whose host cannot run the program keeps its own, and the others still move. */
static bo_status obey_swap(bo_live *live, bo_wire_reader *in, bo_error *err) {
    double kind = bo_wire_get(in);
    bo_program *program = NULL;
    bo_status status =
        program_of_kind(live, kind, err) ? read_sent_program(in, &program, err) : BO_ERROR_UNKNOWN;
    if (!program)
        return status;
    program->holders = 1;
    for (size_t i = 0; i < live->member_count; i++) {
        if (!is_of_kind(live->members[i], kind))
            continue;
        bo_error fault = {.message = "the game refused the new behaviour"};
        bo_status outcome = swap_tuned(live, live->members[i]->crowd, program, &fault);
        if (outcome != BO_OK && status == BO_OK)
            status = bo_fail(err, outcome, BO_NOWHERE, "%s", fault.message);
    }
    bo_program_release(program);
    bo_roster_tell(live);
    return status;
}

static bo_status obey_reload(bo_live *live, bo_wire_reader *in, bo_error *err) {
    (void)live, (void)in;
    return bo_fail(err, BO_ERROR_INVALID, BO_NOWHERE,
                   "the runtime has no files to read again (swap instead)");
}

/* ---- The game ---- */

static bo_status obey_run(bo_live *live, bo_wire_reader *in, bo_error *err) {
    (void)err;
    double steps = bo_wire_get(in);
    in->bad |= steps != -1 && !bo_is_whole(steps, UINT32_MAX);
    if (in->bad)
        return BO_ERROR_DAMAGED;
    live->steps = steps;
    live->paused = false;
    if (steps == 0)
        bo_live_pause(live, 0, 0);
    return BO_OK;
}

static bo_status obey_list(bo_live *live, bo_wire_reader *in, bo_error *err) {
    (void)in, (void)err;
    live->unlisted = true;
    bo_roster_tell(live);
    return BO_OK;
}

void bo_live_obey(bo_live *live, const unsigned char *record) {
    static obedience *const by_type[] = {
        [BO_WIRE_WATCH] = obey_watch, [BO_WIRE_BREAK] = obey_break,   [BO_WIRE_RUN] = obey_run,
        [BO_WIRE_SET] = obey_set,     [BO_WIRE_SEND] = obey_send,     [BO_WIRE_TUNE] = obey_tune,
        [BO_WIRE_SWAP] = obey_swap,   [BO_WIRE_RELOAD] = obey_reload, [BO_WIRE_LIST] = obey_list};
    if (*record < BO_WIRE_WATCH || *record > BO_WIRE_LIST || live->phase != BO_LIVE_OPEN)
        return;
    bo_wire_reader in = bo_wire_open(record);
    double serial = bo_wire_get(&in);
    bo_error err = {0};
    bool done = !in.bad && by_type[*record](live, &in, &err) == BO_OK;
    const char *refusal = in.bad ? "the command is malformed, or names what the behaviour lacks"
                          : done ? ""
                                 : err.message;
    bo_live_say(live, BO_WIRE_DONE, &serial, 1, refusal);
}
