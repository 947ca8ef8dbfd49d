# The parts of Linux that the slow tests and `make bench` compare with: its event tables with
# jevents.py, KUnit's parser, and the boards' device trees. They keep their paths under build/linux.

LINUX := $(BUILD)/linux
LINUX_PACKAGE := linux-source-6.12
LINUX_PARTS := tools/perf/pmu-events tools/testing/kunit arch/arm64/boot/dts/broadcom \
	arch/arm/boot/dts/broadcom arch/arm/boot/dts/ti/omap arch/arm/boot/dts/tps65217.dtsi \
	arch/riscv/boot/dts include/dt-bindings include/uapi/linux/input-event-codes.h

$(LINUX): mk/linux.mk
	$(Q)$(INSTALL_PACKAGES) $(LINUX_PACKAGE) xz-utils
	@echo "  TAR   $@"
	$(Q)rm -rf $@.new && mkdir -p $@.new
	$(Q)tar -xmf /usr/src/$(LINUX_PACKAGE).tar.xz -C $@.new --strip-components 1 \
		$(LINUX_PARTS:%=$(LINUX_PACKAGE)/%)
	$(Q)rm -rf $@ && mv $@.new $@

# After test-setup, since two installations cannot run at once.
$(LINUX): | $(if $(filter test-slow,$(MAKECMDGOALS)),test-setup)
test-slow: $(LINUX)
