// The three regions on Boost.MSM, with no message queue and no exception handling: each event is
// handled as the game makes it. A leaf notes its action on entry, as in msm.cpp.
#include "game.h"

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>
#include <vector>

namespace {
namespace msm = boost::msm;
using boost::mpl::vector;
using msm::front::none;
using msm::front::Row;

enum { LEGS, ARMS };

struct Doing {
    uint8_t action;
    bool started;
};

struct Hit {
    double value;
};
struct Noise {
    double value;
};

template <int region, int action> struct Leaf : msm::front::state<> {
    template <class Event, class Machine> void on_entry(const Event &, Machine &machine) {
        machine.doing[region] = {action, false};
    }
    template <class Event, class Machine> void on_exit(const Event &, Machine &machine) {
        if (machine.doing[region].started)
            game_halt(action);
    }
};
struct Calm : msm::front::state<> {};
struct Angry : msm::front::state<> {};

// Bounds are in hundredths.
template <int bound> struct Above {
    template <class Event, class... Rest> bool operator()(const Event &event, Rest &...) const {
        return event.value > bound / 100.0;
    }
};
template <int bound> struct Below {
    template <class Event, class... Rest> bool operator()(const Event &event, Rest &...) const {
        return event.value < bound / 100.0;
    }
};

template <int action> struct Do {
    template <class... All> void operator()(const All &...) const {
        game_do(action);
    }
};

struct Front : msm::front::state_machine_def<Front> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    using initial_state = vector<Leaf<LEGS, WALK>, Leaf<ARMS, REST>, Calm>;
    // clang-format off
    struct transition_table : vector<
        Row<Leaf<LEGS, WALK>, Noise, Leaf<LEGS, LOOK>, none, Above<150>>,
        Row<Leaf<LEGS, LOOK>, Noise, Leaf<LEGS, WALK>, none, Below<50>>,
        Row<Leaf<ARMS, REST>, Hit, Leaf<ARMS, STRIKE>, none, Above<5000>>,
        Row<Leaf<ARMS, STRIKE>, Hit, Leaf<ARMS, REST>, none, Below<2500>>,
        Row<Calm, Hit, Angry, Do<DRAW>, Above<7500>>,
        Row<Angry, Noise, Calm, Do<HOLSTER>, Below<25>>> {};
    // clang-format on
    template <class Machine, class Event> void no_transition(const Event &, Machine &, int) {}
    Doing doing[2];
};

using Guard = msm::back::state_machine<Front>;
std::vector<Guard> guards;
} // namespace

void guards_new(size_t count, const double *, const char *) {
    guards = std::vector<Guard>(count);
    for (Guard &guard : guards)
        guard.start();
}

void guards_tick(size_t, const double *readings) {
    for (Guard &guard : guards) {
        for (Doing &doing : guard.doing)
            doing.started = game_run(doing.action, !doing.started) == BO_RUNNING;
        if (readings[ARRIVED] != 0)
            guard.process_event(Hit{readings[HEALTH]});
        else
            guard.process_event(Noise{readings[DISTANCE]});
        readings += SENSORS;
    }
}
