/* Our binary formats are mostly small numbers, each refused outside a range that a random byte
 * seldom hits. So most changes here write small numbers, and half of those near the end, where a
 * snapshot has its agent's cells. */
#include "fuzz.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    if (size == 0 || rand_r(&seed) % 4 == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    size_t reach = rand_r(&seed) % 2 ? size : (size_t)16 << rand_r(&seed) % 3;
    for (int changes = 1 + rand_r(&seed) % 2; changes > 0; changes--) {
        size_t back = (size_t)rand_r(&seed) % reach % size;
        int bound = rand_r(&seed) % 4 ? 2 << rand_r(&seed) % 2 : 32;
        data[size - 1 - back] = (uint8_t)(rand_r(&seed) % bound);
    }
    return size;
}
