/* The compiler's setjmp, unlike newlib's, needs no particular instruction set. */
#include "arch/guard.h"

void guard_call(void *context, void (*function)(void *argument), void *argument)
{
    if (!__builtin_setjmp(context))
        function(argument);
}

void guard_resume(void *context)
{
    __builtin_longjmp(context, 1);
}
