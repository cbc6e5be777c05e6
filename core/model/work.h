#include "runtime/work.h"
