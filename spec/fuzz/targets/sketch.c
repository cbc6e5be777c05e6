/* Sketches. */
#define SCRIPT "spec/fuzz/targets/sketch.lua"
#include "../scripted.h"
