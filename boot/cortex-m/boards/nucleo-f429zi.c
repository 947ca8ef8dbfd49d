/*
 * ST's Nucleo-F429ZI, a Cortex-M4. Not yet run on hardware. It stays on the 16 MHz oscillator that
 * reset selects, where the flash needs no wait state.
 */
#include "boot/cortex-m/stm32.h"

#define HERTZ 16000000

#define RCC_AHB1ENR          0x40023830
#define RCC_APB1ENR          0x40023840
#define RCC_AHB1ENR_GPIODEN  BIT(3)
#define RCC_APB1ENR_USART3EN BIT(18)

#define GPIOD 0x40020c00

#define USART3_SR    0x40004800
#define USART3_DR    0x40004804
#define USART3_BRR   0x40004808
#define USART3_CR1   0x4000480c
#define USART_CR1_UE BIT(13)

struct board_uart board_set_up(void)
{
    stm32_start_clock(RCC_AHB1ENR, RCC_AHB1ENR_GPIODEN);
    stm32_start_clock(RCC_APB1ENR, RCC_APB1ENR_USART3EN);
    stm32_route_usart3(GPIOD);
    SYSREG_WRITE(USART3_BRR, USART_DIVISOR(HERTZ));
    SYSREG_WRITE(USART3_CR1, USART_CR1_UE | USART_CR1_TE);
    return stm32_uart(USART3_DR, USART3_SR);
}
