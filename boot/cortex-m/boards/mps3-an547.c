/* Arm's MPS3 with the Cortex-M55 image AN547, in Secure state. It has run only in QEMU. */
#include "boot/cortex-m/cmsdk.h"

#define UART0      0x59303000
#define UART_HERTZ 25000000

struct board_uart board_set_up(void)
{
    return cmsdk_uart(UART0, UART_HERTZ);
}
