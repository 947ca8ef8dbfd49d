/* The APB UART of Arm's Cortex-M System Design Kit. */
#pragma once

#include "boot/cortex-m/board.h"

#define CMSDK_DATA    0x00
#define CMSDK_STATE   0x04
#define CMSDK_CTRL    0x08
#define CMSDK_BAUDDIV 0x10

#define CMSDK_STATE_TX_FULL  BIT(0)
#define CMSDK_CTRL_TX_ENABLE BIT(0)

static inline struct board_uart cmsdk_uart(uintptr_t base, uint32_t hertz)
{
    SYSREG_WRITE(base + CMSDK_BAUDDIV, hertz / BOARD_BAUD);
    SYSREG_WRITE(base + CMSDK_CTRL, CMSDK_CTRL_TX_ENABLE);
    return (struct board_uart){
        base + CMSDK_DATA, base + CMSDK_STATE, {CMSDK_STATE_TX_FULL, 0}, {CMSDK_STATE_TX_FULL, 0}};
}
