interface obi_bus;
  logic req, gnt, we, rvalid;
  logic [3:0] be;
  logic [31:0] addr, wdata, rdata;
endinterface

// A pipelined OBI port: it grants at once, and answers 1 + latency cycles later.
//
// The top quarter of the addresses is slow memory, which shows the quarter below it again. Each of
// its answers comes SlowWaits cycles later than it otherwise would, and answers keep their order.
module obi_memory
  import bench_pkg::*;
#(
    parameter bit Fetches = 1'b0
) (
    input logic     clock,
    input logic     reset_n,
    input latency_t latency,
          obi_bus   bus
);
  localparam int SlowWaits = 2;
  localparam logic [31:0] SlowDistance = 32'h4000_0000;
  typedef logic [$bits(latency_t):0] slot_t;

  // A ring with a slot for each cycle to come.
  logic [32:0] answers[2**$bits(slot_t)];
  slot_t now;
  slot_t backlog;  // how far ahead the first slot lies that is behind all answers

  wire asked = bus.req && reset_n;
  wire slow = &bus.addr[31:30];
  wire [63:0] address = {32'b0, slow ? bus.addr - SlowDistance : bus.addr};
  wire upper = bus.addr[2];
  wire [7:0] strobes = upper ? {bus.be, 4'b0} : {4'b0, bus.be};

  assign bus.gnt = 1'b1;

  always @(posedge clock) begin
    automatic logic [1:0][31:0] words = '0;
    automatic slot_t waits = backlog > slot_t'(latency) ? backlog : slot_t'(latency);

    if (slow) waits += slot_t'(SlowWaits);
    if (asked && Fetches) words = bench_fetch(address);
    else if (asked && bus.we) bench_write(address, {2{bus.wdata}}, strobes);
    else if (asked) words = bench_load(address, strobes);
    if (asked) answers[slot_t'(now+waits)] = {1'b1, words[upper]};
    {bus.rvalid, bus.rdata} <= answers[now];
    answers[now] = '0;
    backlog <= asked ? waits : backlog - slot_t'(backlog != 0);
    now <= now + 1'b1;
  end
endmodule
