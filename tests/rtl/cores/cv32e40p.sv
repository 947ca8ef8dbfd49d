// CV32E40P with three programmable counters, and a pipelined FPU for the events that concern it.
`include "bench.svh"

module bench import bench_pkg::*; `BENCH_PORTS;
  `OBI_MEMORIES(1'b0);

  cv32e40p_top #(
      .FPU(1),
      .FPU_ADDMUL_LAT(2),
      .FPU_OTHERS_LAT(2),
      .NUM_MHPMCOUNTERS(3)
  ) core (
      `OBI_CONNECTIONS,
      .irq_i(32'(timer_interrupt) << 7),
      .fetch_enable_i(1'b1)
  );

  assign pc = core.core_i.pc_id;
endmodule
