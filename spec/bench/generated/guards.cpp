/* The guard as generated C++. AGENT is its class and SOURCE its header. */
#include "game.h"

#include SOURCE

#define SENSOR(type, name, index)                                                                  \
    type name() const {                                                                            \
        return readings[index];                                                                    \
    }

#define ACTION(name, index)                                                                        \
    agents::Status name(bool first) const {                                                        \
        return game_run(index, first) == BO_RUNNING ? agents::Status::Running                      \
                                                    : agents::Status::Success;                     \
    }                                                                                              \
    void halt_##name() const {                                                                     \
        game_halt(index);                                                                          \
    }

namespace {

/* As in C, the game is the agent's row of readings. */
struct Soldier {
    double readings[SENSORS];

    SENSOR(double, health, HEALTH)
    SENSOR(double, distance, DISTANCE)
    SENSOR(double, ammo, AMMO)
    SENSOR(bool, enemy, ENEMY)
    SENSOR(bool, tired, TIRED)
    SENSOR(bool, arrived, ARRIVED)
    ACTION(walk, WALK)
    ACTION(look, LOOK)
    ACTION(rest, REST)
    ACTION(chase, CHASE)
    ACTION(strike, STRIKE)
    ACTION(reload, RELOAD)
    ACTION(flee, FLEE)
    ACTION(lie, LIE)
};

std::vector<agents::AGENT<const Soldier>> guards;

} // namespace

void guards_new(size_t count, const double *readings, const char *) {
    for (size_t i = 0; i < count; i++)
        guards.emplace_back(reinterpret_cast<const Soldier *>(readings)[i]);
}

void guards_tick(size_t, const double *) {
    for (auto &guard : guards)
        guard.tick(16);
}
