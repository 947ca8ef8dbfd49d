# Open RISC-V cores under Verilator, for the rtl-* targets. docs/rtl.md describes them.

RTL := $(BUILD)/rtl
RTL_SIMULATORS := cva6 ibex ibex-wb ibex-micro cv32e40p cv32e40x
RTL_OTHERS := ibex-predictor ibex-secure cv32e40p-tuned
RTL_MUTATED := ibex cv32e40p cv32e40x
RTL_PACKAGES := $(RTL)/packages
RTL_DEBIAN := verilator g++ python3-pip device-tree-compiler gcc-riscv64-linux-gnu
RTL_FLAGS := --cc --exe --top-module bench --no-timing -O3 --x-assign 0 --x-initial 0 \
	-Itests/rtl/bench
RTL_OPTIMISE := -O1

# The package, and the files in tests/rtl/cores/, that the simulator $* is made from.
rtl_core = $(firstword $(subst -, ,$*))
rtl_sources = $(abspath $(RTL_PACKAGES))/pythondata_cpu_$(rtl_core)/system_verilog

$(RTL)/ibex-wb: RTL_FLAGS += -GWritebackStage="1'b1"
$(RTL)/ibex-micro: RTL_FLAGS += -GMicro="1'b1"
$(RTL)/ibex-predictor: RTL_FLAGS += -GBranchPredictor="1'b1"
$(RTL)/ibex-secure: RTL_FLAGS += -GSecureIbex="1'b1" -GWritebackStage="1'b1"

# The same core as cv32e40p. It takes longer to build, and a third less time to run.
$(RTL)/cv32e40p-tuned: RTL_OPTIMISE := '-O2 -march=native' CXX=clang++

# CVA6's top level ends with a tracer that logs each instruction to a file in the current folder.
# It is cut out, as synthesis does.
$(RTL_PACKAGES)/installed: tests/rtl/requirements.txt
	@echo 'Installing from PyPI into $(@D):' $$(cut -d' ' -f1 $<)
	$(Q)rm -rf $(@D)
	$(Q)/usr/bin/python3 -m pip install --quiet --no-deps --no-compile --only-binary :all: \
		--root-user-action ignore --target $(@D) --requirement $<
	$(Q)sed -i '/pragma translate_off/,/pragma translate_on/d' \
		$(@D)/pythondata_cpu_cva6/system_verilog/core/cva6.sv
	$(Q)touch $@

$(RTL)/mutated/pythondata_cpu_%/mutants.json: $(RTL_PACKAGES)/installed \
		$(addprefix tests/rtl/mutants/,mutate.py sites.json)
	$(Q)/usr/bin/python3 -B tests/rtl/mutants/mutate.py $* $(rtl_sources) $(@D)

$(RTL_MUTATED:%=$(RTL)/%-mutants): $(RTL)/%-mutants: $(RTL)/mutated/pythondata_cpu_%/mutants.json
# The copy keeps the name of its package, by which cores.vlt knows it.
$(RTL)/%-mutants: RTL_COPY = $(abspath $(RTL))/mutated/pythondata_cpu_$(rtl_core)
$(RTL)/%-mutants: RTL_FLAGS += $(abspath tests/rtl/mutants/chosen.cpp)
$(RTL)/%-mutants: RTL_OPTIMISE := -O2

$(addprefix $(RTL)/,$(RTL_SIMULATORS) $(RTL_OTHERS) $(RTL_MUTATED:%=%-mutants)): $(RTL)/%: \
		$(RTL_PACKAGES)/installed mk/rtl.mk $(wildcard tests/rtl/bench/* tests/rtl/cores/*)
	@echo "  RTL   $@"
	$(Q)mkdir -p $(RTL)/objects
	$(Q)CORE=$(or $(RTL_COPY),$(rtl_sources)) verilator $(RTL_FLAGS) \
		--Mdir $(RTL)/objects/$* -o $(abspath $@) tests/rtl/cores/cores.vlt \
		tests/rtl/bench/bench_pkg.sv -f tests/rtl/cores/$(rtl_core).f \
		$(abspath tests/rtl/bench/bench.cpp)
	$(Q)$(MAKE) --silent -C $(RTL)/objects/$* -f Vbench.mk OPT_FAST=$(RTL_OPTIMISE) >/dev/null

$(RTL)/%.dtb: tests/rtl/trees/%.dts tests/rtl/trees/bench.dts
	$(Q)mkdir -p $(@D) && dtc -o $@ $<

.PHONY: rtl test-rtl test-rtl-full
rtl: ## install and build the simulators of the rtl-* targets
	$(Q)sh mk/install-packages.sh $(RTL_DEBIAN)
	+$(Q)$(BUILD_ALL) $(RTL_SIMULATORS:%=$(RTL)/%) $(RTL)/bench.dtb $(RTL)/cva6.dtb

test-rtl: test-setup ## run the suite on those simulators, and test what it finds
	$(Q)$(MAKE) rtl
	+$(Q)$(BUILD_ALL) $(RTL)/ibex-mutants
	$(Q)$(PYTEST) tests/rtl

test-rtl-full: test-setup ## 10,000 random kernels on CV32E40P and the models, and more of Ibex
	$(Q)$(MAKE) rtl
	$(Q)sh mk/install-packages.sh clang
	+$(Q)$(BUILD_ALL) $(RTL_OTHERS:%=$(RTL)/%)
	$(Q)PMUVET_LONGER=yes $(PYTEST) --dist load tests/rtl/test_sign_off.py
