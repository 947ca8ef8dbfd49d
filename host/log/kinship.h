/* Whether two logs may stand for one platform, as shards and a resumed run must. */
#pragma once

#include "host/log/log.h"

/* NULL, or how `log` differs: "its table is A, not B". A lost fact differs from none. */
const char *kinship_of_fact(const struct log *log, const struct log *model, const char *name);

/* Compares each core that both have tested. */
const char *kinship_of_platform(const struct log *log, const struct log *model);

/* Compares which cores they were to test. */
const char *kinship_of_cores(const struct log *log, const struct log *model);
