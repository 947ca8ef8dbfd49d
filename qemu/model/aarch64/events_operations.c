/* As MONAKA has them: counted at retirement, whatever their names say. */
#include "qemu/model/aarch64/events.h"

/* clang-format off */
#define SCALAR(group) PLUS(A64_GROUP(GROUP_##group, UNIT_SCALAR))
#define ASE(group)    PLUS(A64_GROUP(GROUP_##group, UNIT_ASE))
#define SVE(group)    PLUS(A64_GROUP(GROUP_##group, UNIT_SVE))
#define REDUCTIONS(unit) unit(FP_REDUCE), unit(FP_PAIRWISE)
/* clang-format on */

/* Arm gives these four codes in a row: for any unit, Advanced SIMD, SVE, and both of those. */
static const struct {
    uint16_t first;
    enum group group;
} quartets[] = {
    {0x8010, GROUP_FP},          {0x8014, GROUP_HALF},        {0x8018, GROUP_SINGLE},
    {0x801c, GROUP_DOUBLE},      {0x8020, GROUP_FP_DIVIDE},   {0x8024, GROUP_FP_ROOT},
    {0x8028, GROUP_FP_FMA},      {0x802c, GROUP_FP_MULTIPLY}, {0x8030, GROUP_FP_ADD},
    {0x8034, GROUP_FP_ESTIMATE}, {0x8038, GROUP_FP_CONVERT},  {0x8040, GROUP_INTEGER},
    {0x8048, GROUP_MULTIPLY},    {0x8058, GROUP_NOT_FP},      {0x805c, GROUP_REDUCE},
    {0x80f0, GROUP_FP_DOT},      {0x80f4, GROUP_FP_MATRIX},   {0x80f8, GROUP_DOT},
    {0x80fc, GROUP_MATRIX},
};

static const struct event_row others[] = {
    {0x8000, {PLUS(A64_SIMD)}},                                  /* SIMD_INST_RETIRED */
    {0x8002, {PLUS(A64_GROUP(GROUP_INSTRUCTION, UNIT_SVE))}},    /* SVE_INST_RETIRED */
    {0x8005, {ASE(INSTRUCTION)}},                                /* ASE_INST_SPEC */
    {0x8006, {SVE(INSTRUCTION)}},                                /* SVE_INST_SPEC */
    {0x8007, {ASE(INSTRUCTION), SVE(INSTRUCTION)}},              /* ASE_SVE_INST_SPEC */
    {0x800e, {PLUS(A64_SVE_MATH)}},                              /* SVE_MATH_SPEC */
    {0x803c, {PLUS(A64_SVE_ACCUMULATE)}},                        /* SVE_FP_AREDUCE_SPEC */
    {0x803d, {ASE(FP_PAIRWISE)}},                                /* ASE_FP_PREDUCE_SPEC */
    {0x803e, {REDUCTIONS(SVE)}},                                 /* SVE_FP_VREDUCE_SPEC */
    {0x803f, {REDUCTIONS(ASE), REDUCTIONS(SVE)}},                /* ASE_SVE_FP_VREDUCE_SPEC */
    {0x8044, {SCALAR(DIVIDE), SVE(DIVIDE)}},                     /* INT_DIV_SPEC */
    {0x8045, {SCALAR(DIVIDE_64), SVE(DIVIDE_64)}},               /* INT_DIV64_SPEC */
    {0x8046, {SVE(DIVIDE)}},                                     /* SVE_INT_DIV_SPEC */
    {0x8047, {SVE(DIVIDE_64)}},                                  /* SVE_INT_DIV64_SPEC */
    {0x804c, {SCALAR(MULTIPLY_64), SVE(MULTIPLY_64)}},           /* INT_MUL64_SPEC */
    {0x804d, {SVE(MULTIPLY_64)}},                                /* SVE_INT_MUL64_SPEC */
    {0x804e, {SCALAR(MULTIPLY_HIGH_64), SVE(MULTIPLY_HIGH_64)}}, /* INT_MULH64_SPEC */
    {0x804f, {SVE(MULTIPLY_HIGH_64)}},                           /* SVE_INT_MULH64_SPEC */
    {0x8060, {PLUS(A64_SVE_PERMUTE)}},                           /* SVE_PERM_SPEC */
    {0x8065, {PLUS(A64_SVE_TO_GENERAL)}},                        /* SVE_XPIPE_Z2R_SPEC */
    {0x8066, {PLUS(A64_SVE_FROM_GENERAL)}},                      /* SVE_XPIPE_R2Z_SPEC */
    {0x8068, {PLUS(A64_PREDICATE_MADE)}},                        /* SVE_PGEN_SPEC */
    {0x8069, {PLUS(A64_PREDICATE_FLAGS)}},                       /* SVE_PGEN_FLG_SPEC */
    {0x806d, {PLUS(A64_PREDICATE_PERMUTE)}},                     /* SVE_PPERM_SPEC */
    {0x8074, {PLUS(A64_SVE_PREDICATED)}},                        /* SVE_PRED_SPEC */
    {0x807c, {PLUS(A64_MOVPRFX)}},                               /* SVE_MOVPRFX_SPEC */
    {0x807d, {PLUS(A64_MOVPRFX_ZEROING)}},                       /* SVE_MOVPRFX_Z_SPEC */
    {0x807e, {PLUS(A64_MOVPRFX_MERGING)}},                       /* SVE_MOVPRFX_M_SPEC */
    {0x807f, {PLUS(A64_MOVPRFX)}},                          /* SVE_MOVPRFX_U_SPEC: none is fused */
    {0x8085, {ASE(LOAD), SVE(LOAD), PLUS(A64_FP_LOAD)}},    /* ASE_SVE_LD_SPEC */
    {0x8086, {ASE(STORE), SVE(STORE), PLUS(A64_FP_STORE)}}, /* ASE_SVE_ST_SPEC */
    {0x8087, {PLUS(A64_PREFETCH)}},                         /* PRF_SPEC */
    {0x8089, {PLUS(A64_GENERAL_LOAD)}},                     /* BASE_LD_REG_SPEC */
    {0x808a, {PLUS(A64_GENERAL_STORE)}},                    /* BASE_ST_REG_SPEC */
    {0x8091, {PLUS(A64_SVE_FILL)}},                         /* SVE_LDR_REG_SPEC */
    {0x8092, {PLUS(A64_SVE_SPILL)}},                        /* SVE_STR_REG_SPEC */
    {0x8095, {PLUS(A64_PREDICATE_FILL)}},                   /* SVE_LDR_PREG_SPEC */
    {0x8096, {PLUS(A64_PREDICATE_SPILL)}},                  /* SVE_STR_PREG_SPEC */
    {0x809f, {PLUS(A64_SVE_PREFETCH)}},                     /* SVE_PRF_CONTIG_SPEC */
    {0x80a1, {PLUS(A64_SVE_STREAM_LOAD)}},                  /* SVE_LDNT_CONTIG_SPEC */
    {0x80a2, {PLUS(A64_SVE_STREAM_STORE)}},                 /* SVE_STNT_CONTIG_SPEC */
    {0x80a5, {PLUS(A64_STRUCTURE_LOAD)}},                   /* ASE_SVE_LD_MULTI_SPEC */
    {0x80a6, {PLUS(A64_STRUCTURE_STORE)}},                  /* ASE_SVE_ST_MULTI_SPEC */
    {0x80ad, {PLUS(A64_GATHER)}},                           /* SVE_LD_GATHER_SPEC */
    {0x80ae, {PLUS(A64_SCATTER)}},                          /* SVE_ST_SCATTER_SPEC */
    {0x80af, {PLUS(A64_GATHER_PREFETCH)}},                  /* SVE_PRF_GATHER_SPEC */
    {0x80bc, {PLUS(A64_FIRST_FAULT)}},                      /* SVE_LDFF_SPEC */
    {0x8431, {REDUCTIONS(ASE)}},                            /* ASE_FP_VREDUCE_SPEC */
    {0x8432, {SVE(FP_PAIRWISE)}},                           /* SVE_FP_PREDUCE_SPEC */
};

static void add_units(struct sum *sum, uint32_t group, bool scalar, bool ase, bool sve)
{
    const bool units[UNIT_COUNT] = {scalar, ase, sve};

    for (uint32_t unit = 0; unit < UNIT_COUNT; unit++)
        if (units[unit])
            sum_add(sum, A64_GROUP(group, unit), 1);
}

/* From FP_SCALE_OPS_SPEC on, in pairs of scalable and fixed: any precision, then each alone. */
static bool element_event(uint64_t code, struct sum *sum)
{
    uint64_t index = code - 0x80c0;
    bool fixed = index % 2;

    if (index >= 8)
        return false;
    for (uint32_t precision = 0; precision < 3; precision++)
        if (index < 2 || index / 2 == precision + 1)
            add_units(sum, GROUP_HALF_ELEMENTS + precision, fixed, fixed, !fixed);
    return true;
}

bool events_operations(uint64_t code, struct sum *sum)
{
    for (size_t index = 0; index < LENGTH_OF(quartets); index++) {
        uint64_t units = code - quartets[index].first;

        if (units < 4) {
            add_units(sum, quartets[index].group, units == 0, units != 2, units != 1);
            return true;
        }
    }
    return element_event(code, sum) || events_find(others, LENGTH_OF(others), code, sum);
}
