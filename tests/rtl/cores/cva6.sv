// CVA6 with Sv39 and the write-through data cache. cva6_config_pkg.sv has the rest.
`include "bench.svh"

module bench import bench_pkg::*; `BENCH_PORTS;
  ariane_axi::req_t  request;
  ariane_axi::resp_t response;
  axi_memory memory (.*);

  // The store buffer would merge the console's bytes, unless it is told that they are I/O.
  function automatic ariane_pkg::ariane_cfg_t with_devices();
    ariane_pkg::ariane_cfg_t regions = ariane_pkg::ArianeDefaultConfig;

    regions.NonIdempotentLength[0] = 64'(RamBase);
    return regions;
  endfunction

  // Inputs that are not named here stay at zero.
  ariane #(.ArianeCfg(with_devices())) core (
      .clk_i(clock),
      .rst_ni(reset_n),
      .time_irq_i(timer_interrupt),
      .boot_addr_i(64'(RamBase)),
      .axi_req_o(request),
      .axi_resp_i(response)
  );

  assign pc = core.i_cva6.commit_ack[0] ? 32'(core.i_cva6.pc_commit) : '0;
endmodule
