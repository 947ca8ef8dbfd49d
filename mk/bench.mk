# `make bench`. docs/speed.md describes the measures.

$(BUILD)/objects/power_off.bin: tests/bench/power_off.S
	$(Q)mkdir -p $(@D) && $(call image_compiler,aarch64) -c $< -o $(@:.bin=.o)
	$(Q)$(aarch64_OBJCOPY) -O binary $(@:.bin=.o) $@

MEASURES := log noise cores page rtl qemu full discover commands image lint check build chip
MEASURED = $(filter-out $(WITHOUT),$(MEASURES))

# $(2), if one of the measures $(1) is to be made.
bench_needs = $(if $(filter $(1),$(MEASURED)),$(2))

.PHONY: bench
bench: test-setup ## measure speeds and sizes against their targets: all, those in MEASURES, or all WITHOUT some
	$(Q)$(INSTALL_PACKAGES) time $(call bench_needs,page chip,chromium chromium-driver python3-selenium) \
		$(call bench_needs,rtl,$(RTL_DEBIAN))
	+$(Q)$(call bench_needs,commands lint check,$(MAKE) --silent $(LINUX))
	+$(Q)$(BUILD_ALL) $(BUILD)/objects/power_off.bin \
		$(call bench_needs,rtl,$(RTL)/ibex $(RTL)/bench.dtb $(RTL)/cva6 $(RTL)/cva6.dtb)
	$(Q)$(SCRIPT) tests/bench/bench.py $(MEASURED)
