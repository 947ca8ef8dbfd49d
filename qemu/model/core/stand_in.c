#include "qemu/model/core/stand_in.h"

#include <stdlib.h>

#include "qemu/model/core/part.h"

static bool stands_in[UINT16_MAX + 1];

void stand_in_open(const char *codes)
{
    while (*codes) {
        char *end;
        uint64_t code = strtoull(codes, &end, 0);

        if (end == codes || code >= LENGTH_OF(stands_in))
            model_abort("stand-ins are codes of 16 bits joined by colons, not \"%s\"", codes);
        stands_in[code] = true;
        codes = end + (*end == ':');
    }
}

bool stand_in_or_event(uint32_t counter, uint64_t code, struct sum *sum)
{
    if (part->event(counter, code, sum))
        return true;
    if (code >= LENGTH_OF(stands_in) || !stands_in[code])
        return false;
    sum_add(sum, SIGNAL_INSTRUCTION, 1);
    return true;
}
