"""What libpfm4 calls the x86 tables and their events."""

import re

BUILT_IN = {"core2": "core", "k8": "amd64_k8_revg", "amd-common": "amd64_k7",
            "zen": "amd64_fam19h_zen3", "common": "skl"}
BUILT_IN_32_BIT = {"p6": "ppro", "coreduo": "coreduo"}
LINUX = {
    "bonnell": "atom", "silvermont": "slm", "goldmont": "glm", "elkhartlake": "tmt",
    "snowridgex": "tmt", "knightslanding": "knl", "nehalemep": "nhm", "nehalemex": "nhm_ex",
    "westmereep-sp": "wsm", "westmereep-dp": "wsm_dp", "westmereex": "wsm", "sandybridge": "snb",
    "jaketown": "snb_ep", "ivybridge": "ivb", "ivytown": "ivb_ep", "haswell": "hsw",
    "haswellx": "hsw_ep", "broadwell": "bdw", "broadwellde": "bdw_ep", "broadwellx": "bdw_ep",
    "skylake": "skl", "skylakex": "skx", "cascadelakex": "clx", "icelake": "icl",
    "rocketlake": "icl", "tigerlake": "icl", "icelakex": "icx", "sapphirerapids": "spr",
    "amdzen1": "amd64_fam17h_zen1", "amdzen2": "amd64_fam17h_zen2", "amdzen3": "amd64_fam19h_zen3",
    "amdzen4": "amd64_fam19h_zen4",
}

# Other names, and the unit masks that a built-in table chooses. Each is a name or its start.
ALIASES = {
    "p6": """
        L2_IFETCH=L2_IFETCH:M:E:S:I L2_LD=L2_LD:M:E:S:I L2_ST=L2_ST:M:E:S:I
        L2_RQSTS=L2_RQSTS:M:E:S:I DATA_MEM_REF=DATA_MEM_REFS BUS_DATA_RCV=BUS_DATA_RECV
        BUS_TRAN_BRD=BUS_TRANS_BRD BUS_TRAN_RFO=BUS_TRANS_RFO INST_DECODER=INST_DECODED""",
    "coreduo": """
        SD_DRAIN=SD_DRAINS SSE_PREF_RET=SSE_PREFETCH:NTA FP_COMP_OPS_EXE=FP_COMPS_OP_EXE
        EST_TRANS_ALL=EST_TRANS:ANY THERMAL_TRIP=THERMAL_TRIP:TRIPS
        CPU_CLK_UNHALTED.BUS=UNHALTED_REFERENCE_CYCLES DCACHE_LD=DCACHE_CACHE_LD
        DCACHE_ST=DCACHE_CACHE_ST DCACHE_LOCK=DCACHE_CACHE_LOCK SSE_PRE_MISS=SSE_PRE_MISS:NTA_MISS
        BUS_BNR_DRV=BUS_BNR_CLOCKS BUS_LOCK_CLOCKS=BUS_LOCKS_CLOCKS BUS_TRAN_BRD=BUS_TRANS_BRD
        BUS_TRAN_RFO=BUS_TRANS_RFO BUS_TRAN_IFETCH=BUS_TRANS_IFETCH BUS_TRAN_INVAL=BUS_TRANS_INVAL
        BUS_TRAN_PWR=BUS_TRANS_PWR BUS_TRAN_DEF=BUS_TRANS_DEF BUS_TRAN_BURST=BUS_TRANS_BURST
        BUS_TRAN_MEM=BUS_TRANS_MEM BUS_TRAN_ANY=BUS_TRANS_ANY SIMD_UOPS_EXEC=MMX_INSTR_EXEC
        SIMD_SAT_UOP_EXEC=SIMD_INT_SAT_EXEC SIMD_INT=SIMD_INT_INSTRUCTIONS:ARITHMETIC
        INST_RET=INSTR_RET BR_INST_RET=BR_INSTR_RET
        CYCLES_INT_PENDING_MASKED=CYCLES_INT_PEDNING_MASKED MMX_FP_TRANS=MMX_FP_TRANS:TO_FP
        SIMD_FD_RET=SSE_INSTRUCTIONS_RETIRED:SINGLE FUSED_UOPS_RET=FUSED_UOPS:ALL
        SIMD_FP_COM_RET=SSE_COMP_INSTRUCTIONS_RETIRED:PACKED_SINGLE
        BR_INST_DECODED=BR_INSTR_DECODED BOGUS_BR=BR_BOGUS""",
    "k8": """
        LOCKED_OPS=LOCKED_OPS:EXECUTED L2_FILL_WRITEBACK=L2_FILL_WRITEBACK:L2_FILLS
        THERMAL_STATUS_AND_ECC_ERRORS=THERMAL_STATUS_AND_ECC_ERRORS:DRAM_ECC_ERRORS
        CPU_IO_REQUESTS_TO_MEMORY_IO=CPU_IO_REQUESTS_TO_MEMORY_IO:CPU_TO_MEM:TO_LOCAL_NODE:\
FROM_LOCAL_NODE
        PROBE=PROBE:MISS:HIT_CLEAN:HIT_DIRTY_NO_MEMORY_CANCEL:HIT_DIRTY_WITH_MEMORY_CANCEL
        """ + " ".join(f"HYPERTRANSPORT_LINK{link}=HYPERTRANSPORT_LINK{link}:COMMAND_DWORD_SENT:"
                       "DATA_DWORD_SENT:BUFFER_RELEASE_DWORD_SENT" for link in range(3)),
    "common": """
        LLC_REFERENCES=LONGEST_LAT_CACHE:REFERENCE LLC_MISSES=LONGEST_LAT_CACHE:MISS
        UNHALTED_REFERENCE_CYCLES=CPU_CLK_THREAD_UNHALTED:REF_XCLK""",
    "(amd)?zen.?": """
        fp_ret_sse_avx_ops=RETIRED_SSE_AVX_FLOPS fp_ret_sse_avx_ops.all=RETIRED_SSE_AVX_FLOPS:ANY
        ls_ret_cl_flush=RETIRED_CLFLUSH_INSTRUCTIONS ls_ret_cpuid=RETIRED_CPUID_INSTRUCTIONS
        ls_int_taken=INTERRUPT_TAKEN ls_not_halted_cyc=CYCLES_NOT_IN_HALT
        ex_ret_instr=RETIRED_INSTRUCTIONS ex_ret_ops=RETIRED_OPS ex_ret_cops=RETIRED_UOPS
        ex_ret_brn=RETIRED_BRANCH_INSTRUCTIONS
        ex_ret_brn_misp=RETIRED_BRANCH_INSTRUCTIONS_MISPREDICTED
        ex_ret_brn_tkn=RETIRED_TAKEN_BRANCH_INSTRUCTIONS
        ex_ret_brn_tkn_misp=RETIRED_TAKEN_BRANCH_INSTRUCTIONS_MISPREDICTED
        ex_ret_brn_far=RETIRED_FAR_CONTROL_TRANSFERS ex_ret_near_ret=RETIRED_NEAR_RETURNS
        ex_ret_near_ret_mispred=RETIRED_NEAR_RETURNS_MISPREDICTED
        ex_ret_brn_ind_misp=RETIRED_INDIRECT_BRANCH_INSTRUCTIONS_MISPREDICTED
        ex_ret_mmx_fp_instr=RETIRED_MMX_FP_INSTRUCTIONS
        ex_ret_ind_brch_instr=RETIRED_INDIRECT_BRANCH_INSTRUCTIONS
        ex_ret_cond=RETIRED_CONDITIONAL_BRANCH_INSTRUCTIONS ex_div_busy=DIV_CYCLES_BUSY_COUNT
        ex_div_count=DIV_OP_COUNT ex_ret_fused_instr=RETIRED_FUSED_INSTRUCTIONS
        ex_ret_fus_brnch_inst=RETIRED_FUSED_BRANCH_INSTRUCTIONS ex_tagged_ibs_ops=TAGGED_IBS_OPS
        ex_ret_msprd_brnch_instr_dir_msmtch=RETIRED_BRANCH_MISPREDICTED_DIRECTION_MISMATCH
        ls_l1_d_tlb_miss=L1_DTLB_MISS ls_misal_loads=MISALIGNED_LOADS ls_smi_rx=SMI_RECEIVED
        ls_stlf=STORE_TO_LOAD_FORWARD ls_bad_status2=BAD_STATUS_2 ls_alloc_mab_count=ALLOC_MAB_COUNT
        ls_locks=RETIRED_LOCK_INSTRUCTIONS ls_inef_sw_pref=INEFFECTIVE_SOFTWARE_PREFETCH
        ls_any_fills_from_sys=ANY_DATA_CACHE_FILLS_FROM_SYSTEM
        ls_dmnd_fills_from_sys=DEMAND_DATA_CACHE_FILLS_FROM_SYSTEM
        ls_sw_pf_dc_fills=SOFTWARE_PREFETCH_DATA_CACHE_FILLS
        ls_hw_pf_dc_fills=HARDWARE_PREFETCH_DATA_CACHE_FILLS
        ic_cache_fill_l2=INSTRUCTION_CACHE_REFILLS_FROM_L2
        ic_cache_fill_sys=INSTRUCTION_CACHE_REFILLS_FROM_SYSTEM
        bp_l1_tlb_miss_l2_tlb_hit=L1_ITLB_MISS_L2_ITLB_HIT bp_l1_tlb_fetch_hit=L1_ITLB_FETCH_HIT
        bp_l2_btb_correct=L2_BTB_CORRECTION bp_dyn_ind_pred=DYNAMIC_INDIRECT_PREDICTIONS
        bp_de_redirect=DECODER_OVERRIDE_BRANCH_PRED fp_disp_faults=FP_DISPATCH_FAULTS
        fp_retired_ser_ops=RETIRED_SERIALIZING_OPS l2_request_g1=REQUESTS_TO_L2_GROUP1
        l2_cache_req_stat=CORE_TO_L2_CACHEABLE_REQUEST_ACCESS_STATUS""",
}


def aliases_of(table):
    return dict(pair.split("=") for pattern, text in ALIASES.items()
                if re.fullmatch(pattern, table) for pair in text.split())


def spellings(name, aliases, way):
    """The names to try for one of an event's ways to be counted, best first."""
    head, _, rest = name.partition(".")
    if head in ("OFFCORE_RESPONSE", "OCR") and rest:
        parts = rest.replace("DEMAND_", "DMND_").replace("SNOOP_", "SNP_")
        return [f"OFFCORE_RESPONSE_{way}:{masks}" for masks in (rest.replace(".", "_"), parts)]
    if way:
        return []
    if latency := re.fullmatch(r"(.*\.LOAD_LATENCY)_GT_(\d+)", name):
        return [f"{latency[1]}:ldlat={latency[2]}"]
    if name in aliases:
        return [aliases[name]]
    return [f"{aliases[head]}:{rest}" if head in aliases else name]
