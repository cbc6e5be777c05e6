#include "run.h"
#include "sqrt.h"

/* floor(), without libm. From 2^52 on every double is whole. */
static double round_down(double value) {
    if (!(value > -0x1p52 && value < 0x1p52) || value == 0)
        return value;
    double whole = (double)(int64_t)value;
    return whole > value ? whole - 1 : whole;
}

static double combine(bo_op op, double a, double b) {
    switch (op) {
    case BO_OP_EQ:
        return a == b;
    case BO_OP_NE:
        return a != b;
    case BO_OP_LT:
        return a < b;
    case BO_OP_LE:
        return a <= b;
    case BO_OP_GT:
        return a > b;
    case BO_OP_GE:
        return a >= b;
    case BO_OP_ADD:
        return a + b;
    case BO_OP_SUBTRACT:
        return a - b;
    case BO_OP_MULTIPLY:
        return a * b;
    case BO_OP_DIVIDE:
        return a / b;
    case BO_OP_MODULO:
        return a - round_down(a / b) * b;
    case BO_OP_MIN:
        return b < a ? b : a;
    default:
        return b > a ? b : a;
    }
}

double bo_evaluate(const bo_run *run, const bo_term *term) {
    double value = 0;
    switch (term->op) {
    case BO_OP_CONSTANT:
        return term->value;
    case BO_OP_SENSOR:
        return bo_sense(run, term->index);
    case BO_OP_QUERY:
        return bo_ask(run, term);
    case BO_OP_SETTING:
        return run->crowd->constants[term->index];
    case BO_OP_ACTIVE:
        return bo_unit_is_active(run, run->crowd->program->units.items[term->index]);
    case BO_OP_EVENT:
    case BO_OP_VARIABLE:
        return run->slots[term->index];
    case BO_OP_WAITING:
        return (double)bo_mail_waiting(run, term->index);
    case BO_OP_ELAPSED:
        return run->slots[BO_SLOT_CLOCK] - run->slots[term->index];
    case BO_OP_SUCCEEDED:
        return run->cells[term->index] == BO_SUCCESS;
    case BO_OP_FAILED:
        return run->cells[term->index] == BO_FAILURE;
    case BO_OP_NOT:
        return bo_evaluate(run, term->left) == 0;
    case BO_OP_NEGATE:
        return -bo_evaluate(run, term->left);
    case BO_OP_ABS:
        value = bo_evaluate(run, term->left);
        return value <= 0 ? 0 - value : value;
    case BO_OP_SQRT:
        return bo_sqrt(bo_evaluate(run, term->left));
    case BO_OP_FLOOR:
        return round_down(bo_evaluate(run, term->left));
    case BO_OP_AND:
        return bo_evaluate(run, term->left) != 0 && bo_evaluate(run, term->right) != 0;
    case BO_OP_OR:
        return bo_evaluate(run, term->left) != 0 || bo_evaluate(run, term->right) != 0;
    default:
        value = bo_evaluate(run, term->left);
        return combine(term->op, value, bo_evaluate(run, term->right));
    }
}

double bo_random(bo_run *run) {
    double *state = &run->slots[run->crowd->program->random_slot];
    *state = (double)((uint64_t)*state * 48271 % BO_RANDOM_MODULUS);
    return *state / BO_RANDOM_MODULUS;
}
