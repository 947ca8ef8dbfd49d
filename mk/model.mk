# The PMU models: one QEMU plugin, which the model-* targets load.

MODEL := $(BUILD)/model.so
MODEL_SOURCES := $(wildcard qemu/model/*/*.c)
HOST_TIDY += $(MODEL_SOURCES)

$(BUILD)/objects/model/%.o: %.c Makefile mk/model.mk
	$(Q)mkdir -p $(@D) && $(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -flto \
		-MMD -MP -c $< -o $@

$(MODEL): $(MODEL_SOURCES:%.c=$(BUILD)/objects/model/%.o)
	@echo "  LINK  $@"
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -shared -flto $^ -lfdt -o $@

all: $(MODEL)

.PHONY: test-faults
test-faults: test-setup ## inject each fault once, with a narrowed plan
	$(Q)$(PYTEST) --dist load tests/faults/test_faults.py
