/* For each line "pmu::EVENT:MASK" of input, prints libpfm4's register values, or an empty line. */
#include <inttypes.h>
#include <perfmon/pfmlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void encode(const char *event)
{
    pfm_pmu_encode_arg_t result = {.size = sizeof(result)};

    if (pfm_get_os_event_encoding(event, PFM_PLM0 | PFM_PLM3, PFM_OS_NONE, &result) == PFM_SUCCESS)
        for (int index = 0; index < result.count; index++)
            printf("%" PRIx64 " ", result.codes[index]);
    putchar('\n');
    free(result.codes);
}

int main(void)
{
    char line[BUFSIZ];

    /* Otherwise it encodes only for this machine's own CPU. */
    if (setenv("LIBPFM_ENCODE_INACTIVE", "1", 1) != 0 || pfm_initialize() != PFM_SUCCESS)
        return EXIT_FAILURE;
    while (fgets(line, sizeof(line), stdin)) {
        line[strcspn(line, "\n")] = '\0';
        encode(line);
    }
    return EXIT_SUCCESS;
}
