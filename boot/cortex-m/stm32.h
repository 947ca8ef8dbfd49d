/* What STM32 parts have in common. */
#pragma once

#include "boot/cortex-m/board.h"

#define GPIO_MODER 0x00
#define GPIO_AFRH  0x24

#define GPIO_MODER_MODE8     BITS(17, 16)
#define GPIO_AFRH_AFSEL8     BITS(3, 0)
#define GPIO_MODE_ALTERNATE  2
#define GPIO_FUNCTION_USART3 7

/* In USART_SR or USART_ISR, whichever the part has. */
#define USART_TC  BIT(6)
#define USART_TXE BIT(7)

#define USART_CR1_TE BIT(3)

/* For USART_BRR, with sixteen samples a bit. */
#define USART_DIVISOR(hertz) (((hertz) + BOARD_BAUD / 2) / BOARD_BAUD)

/* A peripheral answers only a few cycles after its clock starts. The read takes that long. */
static inline void stm32_start_clock(uintptr_t enables, uint64_t bit)
{
    system_update(enables, 0, bit);
    (void)SYSREG_READ(enables);
}

/* Gives PD8 to USART3's transmitter. On a Nucleo-144 it leads to the ST-LINK's serial port. */
static inline void stm32_route_usart3(uintptr_t port_d)
{
    system_update(port_d + GPIO_AFRH, GPIO_AFRH_AFSEL8,
                  FIELD_PUT(GPIO_AFRH_AFSEL8, GPIO_FUNCTION_USART3));
    system_update(port_d + GPIO_MODER, GPIO_MODER_MODE8,
                  FIELD_PUT(GPIO_MODER_MODE8, GPIO_MODE_ALTERNATE));
}

static inline struct board_uart stm32_uart(uintptr_t data, uintptr_t status)
{
    return (struct board_uart){data, status, {USART_TXE, USART_TXE}, {USART_TC, USART_TC}};
}
