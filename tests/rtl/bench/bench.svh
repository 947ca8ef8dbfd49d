// What the wrappers in cores/ have in common.

// The ports of the module `bench`, which bench.cpp drives, and the timer's interrupt. That is a
// register and no port, because Verilator evaluates all that a port feeds on both edges of the clock.
// `pc` is the address of the instruction that the cycle is spent on, or 0 to charge the next one.
`define BENCH_PORTS \
  (input logic clock, input logic reset_n, input latency_t latency, output logic [31:0] pc); \
  logic timer_interrupt; \
  always_ff @(posedge clock) timer_interrupt <= bench_timer_is_due()

// The memories of a core with two OBI ports. `fetches` is obi_memory's parameter Fetches.
`define OBI_MEMORIES(fetches) \
  int unsigned boot_address; \
  initial boot_address = bench_boot_address(); \
  obi_bus instr (), data (); \
  obi_memory #(.Fetches(fetches)) instr_memory (.bus(instr), .*); \
  obi_memory data_memory (.bus(data), .*); \
  assign instr.we = 1'b0

// The ports that Ibex and the CV32E40 cores name alike. Inputs that nothing names stay at zero.
`define OBI_CONNECTIONS \
  .clk_i(clock), .rst_ni(reset_n), .boot_addr_i(boot_address), \
  .instr_req_o(instr.req), .instr_gnt_i(instr.gnt), .instr_addr_o(instr.addr), \
  .instr_rvalid_i(instr.rvalid), .instr_rdata_i(instr.rdata), \
  .data_req_o(data.req), .data_gnt_i(data.gnt), .data_addr_o(data.addr), \
  .data_we_o(data.we), .data_be_o(data.be), .data_wdata_o(data.wdata), \
  .data_rvalid_i(data.rvalid), .data_rdata_i(data.rdata)
