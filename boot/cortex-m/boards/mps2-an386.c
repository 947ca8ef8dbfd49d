/* Arm's MPS2 with the Cortex-M4 image AN386. It has run only in QEMU. */
#include "boot/cortex-m/cmsdk.h"

#define UART0      0x40004000
#define UART_HERTZ 25000000

struct board_uart board_set_up(void)
{
    return cmsdk_uart(UART0, UART_HERTZ);
}
