# The parts of Linux that the slow tests compare with: its event tables with jevents.py, and KUnit's
# parser. They keep their paths, as in build/linux/tools/perf/pmu-events.

LINUX := $(BUILD)/linux
LINUX_PACKAGE := linux-source-6.12
LINUX_PARTS := tools/perf/pmu-events tools/testing/kunit

$(LINUX):
	$(Q)$(INSTALL_PACKAGES) $(LINUX_PACKAGE) xz-utils
	@echo "  TAR   $@"
	$(Q)rm -rf $@.new && mkdir -p $@.new
	$(Q)tar -xmf /usr/src/$(LINUX_PACKAGE).tar.xz -C $@.new --strip-components 1 \
		$(LINUX_PARTS:%=$(LINUX_PACKAGE)/%)
	$(Q)mv $@.new $@

# After test-setup, since two installations cannot run at once.
$(LINUX): | $(if $(filter test-slow,$(MAKECMDGOALS)),test-setup)
test-slow: $(LINUX)
