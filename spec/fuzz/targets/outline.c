/* Outlines. */
#define SCRIPT "spec/fuzz/targets/outline.lua"
#include "../scripted.h"
