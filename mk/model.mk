# The PMU models: one QEMU plugin, which the model-* targets load.

MODEL := $(BUILD)/model.so
MODEL_SOURCES := $(wildcard qemu/model/*/*.c)
HOST_TIDY += $(MODEL_SOURCES)
SCRIPT = PMUVET_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests/e2e /usr/bin/python3 -B

# It runs for each emulated instruction. A vector load of two signals would wait for their stores.
MODEL_FLAGS := $(CFLAGS) -O2 -flto -fno-tree-slp-vectorize
MODEL_LINK = $(if $(call is_clang,$(HOSTCC)),,-flto-partition=one)

$(BUILD)/objects/model/%.o: %.c Makefile mk/model.mk $(HOST_COMPILER)
	$(Q)$(IN_FOLDER) $(HOSTCC) $(HOST_FLAGS) $(CPPFLAGS) $(MODEL_FLAGS) -fPIC \
		-fvisibility=hidden -MMD -MP -c $< -o $@

$(MODEL): $(MODEL_SOURCES:%.c=$(BUILD)/objects/model/%.o)
	@echo "  LINK  $@"
	$(Q)$(HOSTCC) $(MODEL_FLAGS) $(LDFLAGS) -shared $(MODEL_LINK) $^ -lfdt -o $@

all: $(MODEL)

# The image's sampling under the models' noise, as a host program.
RESAMPLE := $(BUILD)/resample
HOST_TIDY += tests/faults/resample.c
$(RESAMPLE): $(patsubst %.c,$(BUILD)/objects/host/%.o,tests/faults/resample.c \
		tests/target/series_output.c qemu/model/core/noise.c) \
		$(BUILD)/objects/host/tested.a $(BUILD)/objects/host/host.a
	$(Q)$(HOSTCC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

.PHONY: test-faults test-faults-full test-noise-full
test-faults: test-setup ## inject each fault once, with a narrowed plan, and add noise
	+$(Q)$(BUILD_ALL) $(RESAMPLE)
	$(Q)$(PYTEST) --dist load tests/faults

test-faults-full: test-setup ## inject each fault into the default plan, and write docs/generated/matrix.md
	$(Q)$(SCRIPT) tests/faults/matrix.py

test-noise-full: test-setup ## noise from SEED on: RUNS whole and REPLAYS replayed of MODELS, each fault, and a busy host
	+$(Q)$(BUILD_ALL) $(RESAMPLE)
	$(Q)$(SCRIPT) tests/faults/healthy.py $(or $(RUNS),114) $(or $(REPLAYS),1000) $(or $(SEED),1) \
		$(MODELS)
	$(Q)$(SCRIPT) tests/faults/noisy_faults.py $(or $(SEED),1)
	$(Q)PMUVET_BUSY_RUNS=50 $(PYTEST) tests/faults/test_host_clock.py
