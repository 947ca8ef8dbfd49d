/* The fields of an event-select register, from P6 and K7 on, as the host encodes and shows them. */
#pragma once

#include <stdint.h>

#define SELECTOR_EVENT      UINT64_C(0x0000000000ff)
#define SELECTOR_UMASK      UINT64_C(0x00000000ff00)
#define SELECTOR_USR        UINT64_C(0x000000010000)
#define SELECTOR_OS         UINT64_C(0x000000020000)
#define SELECTOR_EDGE       UINT64_C(0x000000040000)
#define SELECTOR_INT        UINT64_C(0x000000100000)
#define SELECTOR_ANY        UINT64_C(0x000000200000)
#define SELECTOR_EN         UINT64_C(0x000000400000)
#define SELECTOR_INV        UINT64_C(0x000000800000)
#define SELECTOR_CMASK      UINT64_C(0x0000ff000000)
#define SELECTOR_EVENT_HIGH UINT64_C(0x000f00000000) /* AMD: bits 11:8 of the event */
#define SELECTOR_EQ         UINT64_C(0x001000000000) /* Intel, from version 6 */
#define SELECTOR_UMASK2     UINT64_C(0xff0000000000) /* Intel, from version 6 */

/* As many low bits of `value` as fit, moved into the field. */
static inline uint64_t selector_put(uint64_t field, uint64_t value)
{
    return value << __builtin_ctzll(field) & field;
}

static inline uint64_t selector_get(uint64_t field, uint64_t selector)
{
    return (selector & field) >> __builtin_ctzll(field);
}
