#include "arch/arm/cache.h"

#include "arch/bits.h"
#include "arch/kernel.h"

#define CTR_DMINLINE      BITS(19, 16)
#define CLIDR_CTYPE_WIDTH 3
#define CSSELR_IND        BIT(0)
#define CSSELR_LEVEL      BITS(3, 1)

#define CCSIDR_LINESIZE            BITS(2, 0)
#define CCSIDR_ASSOCIATIVITY       BITS(12, 3)
#define CCSIDR_NUMSETS             BITS(27, 13)
#define CCSIDR_CCIDX_ASSOCIATIVITY BITS(23, 3)
#define CCSIDR_CCIDX_NUMSETS       BITS(55, 32)

/* What CTR and CCSIDR mean by a line size of 0. */
#define CTR_LINE_UNIT    4U
#define CCSIDR_LINE_UNIT 16U

enum cache_type cache_type_at(uint32_t level)
{
    uint64_t types = cache_read_clidr();

    /* Nothing follows a level with no cache. */
    for (; level > 1 && (types & WIDTH_MASK(CLIDR_CTYPE_WIDTH)); level--)
        types >>= CLIDR_CTYPE_WIDTH;
    return (enum cache_type)(types & WIDTH_MASK(CLIDR_CTYPE_WIDTH));
}

struct cache_shape cache_shape_at(uint32_t level, bool instruction)
{
    bool wide = cache_has_ccidx();
    uint64_t id =
        cache_read_ccsidr(FIELD_PUT(CSSELR_LEVEL, level - 1) | (instruction ? CSSELR_IND : 0));
    uint64_t sets = wide ? FIELD_GET(CCSIDR_CCIDX_NUMSETS, id) : FIELD_GET(CCSIDR_NUMSETS, id);
    uint64_t ways =
        wide ? FIELD_GET(CCSIDR_CCIDX_ASSOCIATIVITY, id) : FIELD_GET(CCSIDR_ASSOCIATIVITY, id);

    return (struct cache_shape){(uint32_t)sets + 1, (uint32_t)ways + 1,
                                CCSIDR_LINE_UNIT << FIELD_GET(CCSIDR_LINESIZE, id)};
}

uint32_t cache_least_line(void)
{
    return CTR_LINE_UNIT << FIELD_GET(CTR_DMINLINE, cache_read_ctr());
}

/* One set or less is how a hypervisor or a core declines to say. */
static void fill(uint32_t *size, bool present, uint32_t level, bool instruction)
{
    if (*size || !present)
        return;

    struct cache_shape shape = cache_shape_at(level, instruction);
    *size = shape.sets > 1 ? shape.sets * shape.ways * shape.line : 0;
}

/* No register gives the size of a TLB. */
void kernel_read_geometry(struct kernel_geometry *geometry)
{
    enum cache_type first = cache_type_at(1);

    if (!geometry->line)
        geometry->line = cache_least_line();
    fill(&geometry->l1i, first == CACHE_INSTRUCTION || first == CACHE_SEPARATE, 1, true);
    fill(&geometry->l1d, first >= CACHE_DATA, 1, false);
    fill(&geometry->l2, cache_type_at(2) >= CACHE_DATA, 2, false);
    fill(&geometry->l3, cache_type_at(3) >= CACHE_DATA, 3, false);
}
