/* MVE's accesses, and its arithmetic on vectors. Other forms all count as integer operations. */
#include "qemu/model/core/encoding.h"
#include "qemu/model/cortexm/thumb.h"

/* The first match wins, and the last row matches all. */
static const struct form {
    const char *pattern;
    uint8_t signals[2];
} forms[] = {
    {"111x1100 xx01xxxx xxxx111", {MVE_LOAD}},
    {"111x1100 xx00xxxx xxxx111", {MVE_STORE}},
    {"111x110x xxx1xxxx xxxx111", {MVE_LOAD, MVE_CONTIGUOUS_LOAD}},
    {"111x110x xxx0xxxx xxxx111", {MVE_STORE, MVE_CONTIGUOUS_STORE}},
    {"111x1111 0xx0xxxx xxxx110x x1x1", {MVE_SINGLE, MVE_FP_MULTIPLY}},
    {"111x1111 0xx1xxxx xxxx110x x1x1", {MVE_HALF, MVE_FP_MULTIPLY}},
    {"111x1111 0xx0xxxx xxxx11", {MVE_SINGLE}},
    {"111x1111 0xx1xxxx xxxx11", {MVE_HALF}},
    {"111x1111 0xxxxxxx xxxx1001", {MVE_INTEGER, MVE_MULTIPLY}},
    {"111x1111", {MVE_INTEGER}},
    {"111x1110 1111xx01 xxx01111 00x0", {MVE_INTEGER, MVE_REDUCE}},
    {"111x1110 xxxxxxxx xxxx111", {MVE_INTEGER}},
    {"", {0}},
};

void thumb_decode_mve(struct instruction *instruction, uint32_t word)
{
    const struct form *form = forms;

    while (!encoding_is(word, form->pattern))
        form++;
    for (size_t index = 0; index < LENGTH_OF(form->signals) && form->signals[index]; index++)
        sum_add(&instruction->signals, form->signals[index], 1);
}
