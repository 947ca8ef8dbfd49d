/* The numbers of the DWT's counters, in the order of their registers. The host uses them too. */
#pragma once

/* CYCCNT has the number of the PMU's cycle counter, which is the same register. */
enum dwt_counter {
    DWT_CYCCNT = 31,
    DWT_CPICNT,
    DWT_EXCCNT,
    DWT_SLEEPCNT,
    DWT_LSUCNT,
    DWT_FOLDCNT
};
