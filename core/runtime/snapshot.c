/* Snapshots. The envelope holds the program's hash, its bytes (none if compact), and then every
 * slot and cell of the agent. The layout of those follows from the program's bytes alone, so a
 * change to layout.c is a new version of this format. */
#include "bytes.h"
#include "run.h"

#include <string.h>

#define MAGIC "BOCS"
enum { VERSION = 1 };

size_t bo_agent_save(bo_agent agent, bo_snapshot kind, void *bytes, size_t capacity) {
    const bo_program *program = agent.crowd->program;
    bo_run run = bo_run_of(agent);
    bo_writer out = {bytes, capacity, 0};
    size_t program_size = kind == BO_SNAPSHOT_PORTABLE ? program->size : 0;
    bo_put_opening(&out, MAGIC, VERSION);
    bo_put_word(&out, program->hash);
    bo_put_number(&out, program_size);
    bo_put_bytes(&out, program->bytes, program_size);
    for (size_t i = 0; i < program->slot_count; i++)
        bo_put_double(&out, run.slots[i]);
    for (size_t i = 0; i < program->cell_limits.count; i++)
        bo_put_number(&out, run.cells[i]);
    bo_put_closing(&out);
    return out.size;
}

/* Checks the agent's state, and stores it unless `run` is NULL. */
static void read_saved_state(bo_reader in, const bo_program *program, bo_run *run) {
    for (size_t i = 0; i < program->slot_count; i++) {
        double value = bo_get_double(&in);
        bo_reader_require(&in, !i || i != program->random_slot ||
                                   (value >= 1 && value < BO_RANDOM_MODULUS));
        if (run)
            run->slots[i] = value;
    }
    for (size_t i = 0; i < program->cell_limits.count; i++) {
        size_t value = bo_get_below(&in, (size_t)program->cell_limits.items[i] + 1);
        if (run)
            run->cells[i] = (uint16_t)value;
    }
    bo_reader_require(&in, in.at == in.end);
}

/* The saved program may read a sensor that the game no longer has. */
static double sense_or_zero(void *context, size_t agent, size_t column) {
    const bo_host *host = context;
    if (column == BO_NO_COLUMN)
        return 0;
    return host->readings ? host->readings[agent * host->sensor_count + column]
                          : host->sense(host->context, agent, column);
}

typedef struct restoring {
    bo_agent agent;
    const void *bytes;
    size_t size;
} restoring;

static void restore(bo_work *work, void *context) {
    const restoring *r = context;
    bo_crowd *crowd = r->agent.crowd;
    bo_run run = bo_run_of(r->agent);
    bo_reader in = bo_reader_open(work, "snapshot", MAGIC, VERSION, r->bytes, r->size);
    uint64_t hash = bo_get_word(&in);
    size_t program_size = bo_get_count(&in);
    const unsigned char *program_bytes = bo_get_bytes(&in, program_size);
    if (hash == crowd->program->hash) {
        read_saved_state(in, crowd->program, NULL);
        read_saved_state(in, crowd->program, &run);
        bo_stranded_forget(&run);
        return;
    }
    if (!program_size)
        bo_raise(work, BO_ERROR_INVALID,
                 "the snapshot is compact and is not of this very '%s' (save a portable one)",
                 crowd->program->name);

    bo_crowd old = *crowd;
    old.program = bo_program_read(work, program_bytes, program_size);
    bo_crowd_bind(work, &old, false);
    old.shortcuts.gait = BO_GAIT_NONE;
    old.host.readings = NULL;
    old.host.sense = sense_or_zero;
    old.sense_context = &crowd->host;
    bo_run saved = bo_run_at(&old, r->agent.index, bo_alloc(work, 1, old.program->agent_size));
    read_saved_state(in, old.program, &saved);
    const bo_move *move = bo_move_new(work, old.program, crowd->program, 1);

    /* What callbacks post while the saved agent leaves goes to the state that is to be replaced. */
    bo_run replaced =
        bo_run_at(crowd, r->agent.index, bo_alloc(work, 1, crowd->program->agent_size));
    if (!bo_crowd_expect_losses(crowd, old.program, crowd->program))
        bo_raise_memory(work);
    bo_stranded_forget(&run);
    bo_posted_forget(&run);
    bo_move_leave(move, 0, &saved);
    memcpy(replaced.slots, run.slots, crowd->program->agent_size);
    bo_move_carry(move, &saved, &run);
    bo_posted_carry(&replaced, &run);
    bo_move_enter(move, 0, &run);
}

bo_status bo_agent_restore(bo_agent agent, const void *bytes, size_t size, bo_error *err) {
    restoring r = {agent, bytes, size};
    return bo_work_alone(restore, &r, NULL, err);
}
