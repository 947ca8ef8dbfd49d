/* The log in RAM, behind a cache that writes back only what is flushed. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <string.h>

#include "arch/arch.h"
#include "boot/sinks.h"

static char cached[16];
static char memory[sizeof(cached)];

void arch_flush_data(const void *start, size_t size)
{
    size_t offset = (size_t)((const char *)start - cached);

    assert_in_range(offset + size, offset, sizeof(memory));
    memcpy(memory + offset, start, size);
}

uintptr_t arch_semihost(uintptr_t operation, const uintptr_t *arguments)
{
    (void)operation, (void)arguments;
    return ARCH_SEMIHOST_FAILED;
}

static void memory_holds_the_log_after_every_write(void **state)
{
    struct plan_board board = {.console = PLAN_CONSOLE_BUFFER,
                               .place = {(uintptr_t)cached, sizeof(cached)}};

    (void)state;
    memset(memory, '?', sizeof(memory));

    const struct console_driver *sink =
        sink_open(&board, (struct fdt_range){0}, (struct fdt_range){0});
    sink->write("start ", 6);
    assert_memory_equal(memory, (char[sizeof(memory)]){"start "}, sizeof(memory));
    sink->write("and more than fits", 18);
    assert_memory_equal(memory, "start and more t", sizeof(memory));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_holds_the_log_after_every_write)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
