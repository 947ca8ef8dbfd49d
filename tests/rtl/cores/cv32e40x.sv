// CV32E40X with three programmable counters and bit manipulation.
`include "bench.svh"

module bench import bench_pkg::*; `BENCH_PORTS;
  `OBI_MEMORIES(1'b0);

  // No coprocessor is attached, and there is no cache for fence.i to wait for.
  if_xif unused ();
  logic flush;

  cv32e40x_core #(
      .B_EXT(cv32e40x_pkg::ZBA_ZBB_ZBS),
      .NUM_MHPMCOUNTERS(3)
  ) core (
      `OBI_CONNECTIONS,
      .irq_i(32'(timer_interrupt) << 7),
      .fetch_enable_i(1'b1),
      .fencei_flush_req_o(flush),
      .fencei_flush_ack_i(flush),
      .xif_compressed_if(unused),
      .xif_issue_if(unused),
      .xif_commit_if(unused),
      .xif_mem_if(unused),
      .xif_mem_result_if(unused),
      .xif_result_if(unused)
  );

  assign pc = core.if_id_pipe.pc;
endmodule
