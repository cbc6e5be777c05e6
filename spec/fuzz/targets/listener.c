/* What a game sends to the listener. */
#define SCRIPT "spec/fuzz/targets/listener.lua"
#include "../scripted.h"
