// The machine on Boost.MSM, with no message queue and no exception handling.
//
// MSM lets an inner transition beat an outer one. So each level has an event of its own, and passes
// the next one inward if none of its transitions fires: one dispatch a level, and no guard twice.
// A leaf notes its action on entry, so running that takes no dispatch at all.
//
// With RICH it is the machine that also has entry, exit, history, a timer and a parameter.
#include "game.h"

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>
#include <functional>
#include <vector>

namespace {
namespace msm = boost::msm;
using boost::mpl::vector;
using msm::front::none;
using msm::front::Row;

struct Doing {
    uint8_t action;
    bool started;
#ifdef RICH
    double clock, since, speed = 2;
#endif
};

template <int level> struct Tick {
    const double *readings;
    Doing *doing;
};

template <int action> struct Leaf : msm::front::state<> {
    template <class Event, class Machine> void on_entry(const Event &tick, Machine &) {
        tick.doing->action = action;
        tick.doing->started = false;
    }
    template <class Event, class Machine> void on_exit(const Event &tick, Machine &) {
        if (tick.doing->started)
            game_halt(action);
    }
};

template <int sensor, template <class> class Compare, int bound> struct When {
    template <class Event, class... Rest> bool operator()(const Event &tick, Rest &...) const {
        return Compare<double>()(tick.readings[sensor], bound);
    }
};
template <int sensor> using Is = When<sensor, std::not_equal_to, 0>;
template <int sensor> using Not = When<sensor, std::equal_to, 0>;

struct Inward {
    template <int level, class Machine, class State>
    void operator()(const Tick<level> &tick, Machine &, State &inner, State &) const {
        inner.process_event(Tick<level + 1>{tick.readings, tick.doing});
    }
};

// MSM tries a state's rows from the last to the first.
template <class Initial, class... Rows>
struct Front : msm::front::state_machine_def<Front<Initial, Rows...>> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    using initial_state = Initial;
    struct transition_table : vector<Rows...> {};
    template <class Machine, class Event> void no_transition(const Event &, Machine &, int) {}
};
template <class... Parts> using Level = msm::back::state_machine<Front<Parts...>>;
template <int level, class From, class To, class Guard>
using Go = Row<From, Tick<level>, To, none, Guard>;
template <int level, class State> using Else = Row<State, Tick<level>, none, Inward, none>;

#ifdef RICH
struct Pacing : Leaf<PACE> {
    template <class Event, class Machine> void on_entry(const Event &tick, Machine &machine) {
        Leaf<PACE>::on_entry(tick, machine);
        tick.doing->since = tick.doing->clock;
    }
};

struct ArrivedOrLate {
    template <class Event, class... Rest> bool operator()(const Event &tick, Rest &...) const {
        return tick.readings[ARRIVED] != 0 || tick.doing->clock - tick.doing->since >= 5000;
    }
};

template <class... Parts> struct ArmedFront : Front<Parts...> {
    template <class Event, class Machine> void on_entry(const Event &, Machine &) {
        game_do(DRAW);
    }
    template <class Event, class Machine> void on_exit(const Event &, Machine &) {
        game_do(HOLSTER);
    }
};
#endif

// clang-format off
#ifdef RICH
using Walk = Pacing;
using Restless = ArrivedOrLate;
template <class... Parts> using Remembering = msm::back::state_machine<Front<Parts...>, msm::back::AlwaysHistory>;
template <class... Parts> using Armed = msm::back::state_machine<ArmedFront<Parts...>>;
#else
using Walk = Leaf<WALK>;
using Restless = Is<ARRIVED>;
template <class... Parts> using Remembering = Level<Parts...>;
template <class... Parts> using Armed = Level<Parts...>;
#endif
using Patrol = Level<Walk,
    Go<3, Walk, Leaf<LOOK>, Restless>,
    Go<3, Leaf<LOOK>, Walk, Not<ARRIVED>>>;
using Peace = Remembering<Patrol,
    Else<2, Patrol>,
    Go<2, Patrol, Leaf<REST>, Is<TIRED>>,
    Go<2, Leaf<REST>, Patrol, Not<TIRED>>>;
using Attack = Level<Leaf<CHASE>,
    Go<3, Leaf<CHASE>, Leaf<STRIKE>, When<DISTANCE, std::less, 2>>,
    Go<3, Leaf<STRIKE>, Leaf<CHASE>, When<DISTANCE, std::greater_equal, 2>>,
    Go<3, Leaf<STRIKE>, Leaf<RELOAD>, When<AMMO, std::less_equal, 0>>,
    Go<3, Leaf<RELOAD>, Leaf<CHASE>, When<AMMO, std::greater, 0>>>;
using Combat = Armed<Attack,
    Else<2, Attack>,
    Go<2, Attack, Leaf<FLEE>, When<HEALTH, std::less, 25>>,
    Go<2, Leaf<FLEE>, Attack, When<HEALTH, std::greater_equal, 50>>>;
using Machine = Level<Peace,
    Else<1, Peace>,
    Go<1, Peace, Combat, Is<ENEMY>>,
    Go<1, Peace, Leaf<LIE>, When<HEALTH, std::less_equal, 0>>,
    Else<1, Combat>,
    Go<1, Combat, Peace, Not<ENEMY>>,
    Go<1, Combat, Leaf<LIE>, When<HEALTH, std::less_equal, 0>>,
    Go<1, Leaf<LIE>, Peace, When<HEALTH, std::greater, 0>>>;
// clang-format on

struct Guard {
    Machine machine;
    Doing doing;
};
std::vector<Guard> guards;
} // namespace

void guards_new(size_t count, const double *readings, const char *) {
    guards = std::vector<Guard>(count);
    for (Guard &guard : guards) {
#ifdef RICH
        guard.doing.clock = 16; // Boceto's agents start in their first tick
#endif
        guard.machine.start(Tick<1>{readings, &guard.doing});
    }
}

void guards_tick(size_t, const double *readings) {
    for (Guard &guard : guards) {
        Doing &doing = guard.doing;
#ifdef RICH
        if (doing.action == PACE)
            doing.started = game_pace(doing.speed, !doing.started) == BO_RUNNING;
        else
#endif
            doing.started = game_run(doing.action, !doing.started) == BO_RUNNING;
        guard.machine.process_event(Tick<1>{readings, &doing});
#ifdef RICH
        doing.clock += 16;
#endif
        readings += SENSORS;
    }
}
