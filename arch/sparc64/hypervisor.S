/* A result comes back in %o0 and %o1, which is also how C returns such a struct. */
#include "arch/sparc64/hypervisor.h"
#include "arch/sparc64/function.h"

FUNCTION hypervisor_fast
    mov %o4, %o5
    ta HV_FAST_TRAP
    retl
     nop
END hypervisor_fast

FUNCTION hypervisor_set_version
    mov HV_CORE_SET_VERSION, %o5
    ta HV_CORE_TRAP
    retl
     nop
END hypervisor_set_version
