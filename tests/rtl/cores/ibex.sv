// Ibex with its ten event counters: the "small" configuration, or with WritebackStage "maxperf".
// With Micro it is an RV32EC, which has no multiplier. Two more parameters are Ibex's own.
`include "bench.svh"

module bench import bench_pkg::*; #(
    parameter bit WritebackStage = 1'b0,
    parameter bit Micro = 1'b0,
    parameter bit BranchPredictor = 1'b0,
    parameter bit SecureIbex = 1'b0
) `BENCH_PORTS;
  `OBI_MEMORIES(1'b1);

  // SecureIbex wants check bits with all that it reads.
  logic [38:0] instr_checked, data_checked;
  prim_secded_inv_39_32_enc instr_encoder (.data_i(instr.rdata), .data_o(instr_checked));
  prim_secded_inv_39_32_enc data_encoder (.data_i(data.rdata), .data_o(data_checked));

  ibex_top #(
      .MHPMCounterNum(10),
      .WritebackStage(WritebackStage),
      .BranchTargetALU(WritebackStage),
      .BranchPredictor(BranchPredictor),
      .SecureIbex(SecureIbex),
      .RV32E(Micro),
      .RV32M(Micro ? ibex_pkg::RV32MNone :
             WritebackStage ? ibex_pkg::RV32MSingleCycle : ibex_pkg::RV32MFast)
  ) core (
      `OBI_CONNECTIONS,
      .instr_rdata_intg_i(instr_checked[38:32]),
      .data_rdata_intg_i(data_checked[38:32]),
      .irq_timer_i(timer_interrupt),
      .scan_rst_ni(1'b1),
      .fetch_enable_i(ibex_pkg::IbexMuBiOn)
  );

  assign pc = core.u_ibex_core.pc_id;
endmodule
