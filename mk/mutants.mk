# Mutants of the cores' counter and event logic. docs/mutants.md describes them.

.PHONY: test-mutants-full
test-mutants-full: rtl ## measure the plans on 313 mutants of three cores, or on COUNT of them
	+$(Q)$(BUILD_ALL) $(RTL_MUTATED:%=$(RTL)/%-mutants)
	$(Q)$(SCRIPT) tests/rtl/mutants/measure.py $(or $(COUNT),313) $(PARTS)
