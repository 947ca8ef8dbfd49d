# The freestanding images. Each boot/<isa>/image.mk adds to IMAGES and sets, for each NAME:
#   NAME_ISA      which chooses its compiler, and the subfolder of KERNELS with users' kernels for it
#   NAME_FLAGS    its machine flags
#   NAME_CLANG    clang's target for it, and the flags that clang alone takes
#   NAME_LINK     flags for the linker alone
#   NAME_FAMILY   the encoder that the host must use
#   NAME_SOURCES  what the image has beside the shared sources
#   NAME_TIDY     all of clang-tidy's flags for the machine
# and, if it needs to:
#   NAME_GCC        the flags that GCC alone takes
#   NAME_GCC_ONLY   yes if it is left out where clang builds its ISA
#   NAME_ON_REQUEST yes if only its own file's name builds it
#   NAME_UNLINKED   yes if it ships as an ELF file, which `pack` lays out
#   NAME_OMITTED    shared sources that it does without
#   NAME_SCRIPT     for an image at a fixed address: its linker script, then any that this includes
#   NAME_COLD       more sources to build for size
#   NAME_SIMULATED  yes if each of its cycles counts, as in an RTL simulation
#   NAME_DEFINES    macros for its own objects, which those in a pool cannot see
#   NAME_POOL       a folder of objects that it shares with other images ...
#   NAME_UNPOOLED   ... and the sources that stay out of it

IMAGE_SOURCES := $(wildcard boot/*.c boot/*.S pmu/*.c wire/*.c tests/target/*.c \
	tests/target/portable/*.c tests/target/cores/*.c arch/*.c)
IMAGE_DEBUG ?= -g1
IMAGE_FLAGS := $(COMMON_FLAGS) -O2 $(IMAGE_DEBUG) -ffreestanding -fpie -fvisibility=hidden \
	-include boot/hidden.h -include boot/types.h -fno-stack-protector \
	-fno-asynchronous-unwind-tables -fno-unwind-tables -ffunction-sections -fdata-sections

# Only a board makes its log compact, so every image has this built for size.
IMAGE_COMPACTING := $(addprefix wire/,coder.c compact.c compress.c compress_primer.c)

# What runs only between measurements is built for size, which is also quicker to compile.
IMAGE_COLD := arch/alarm.c arch/aarch64/mmu.c arch/arm/gic.c pmu/selectors.c pmu/arm/wiring.c \
	$(addprefix wire/,crc.c glob.c pattern.c plan.c record.c scope.c work.c) \
	$(addprefix boot/,aarch64/%.c acpi/%.c arm/%.c uefi/%.c console.c core_list.c fdt.c \
		fdt_address.c leader.c main.c memory.c sinks.c uart_tree.c) \
	$(addprefix tests/target/,check.c cores/turns.c joint.c mishap.c outcome.c output.c probe.c generated.c roster.c \
		search.c select.c series_output.c stimulus.c suite.c sweep.c metric.c screen.c \
		loader.c pass.c stat.c)

# In a simulator each cycle counts, so there the bookkeeping is built for speed.
IMAGE_BUSY := boot/fdt.c pmu/hpm/hpm.c $(filter-out $(IMAGE_COMPACTING),$(wildcard wire/*.c)) \
	$(addprefix tests/target/,check.c kernels.c \
	outcome.c output.c roster.c series.c series_output.c sweep.c)

IMAGE_PIE := -Wl,-pie,--no-dynamic-linker,-z,text
IMAGE_LINK := -nostdlib -static -Wl,--gc-sections,--build-id=none,-z,noexecstack \
	$(if $(WERROR),-Xlinker --fatal-warnings)

# The compiler of image $(1), with the flags $(2) and then its own.
image_compiler = $($($(1)_ISA)_CC) $(2) $($(1)_$(if $($($(1)_ISA)_IS_CLANG),CLANG,GCC)) $($(1)_FLAGS)

# The flag $(2) if the linker of image $(1) takes it.
linker_takes = $(shell $(call image_compiler,$(1),) -nostdlib -Xlinker $(2) -Xlinker --version \
	>/dev/null 2>&1 && echo -Xlinker $(2))

link_command = $(call image_compiler,$(1),) $(IMAGE_LINK) \
	$(if $($($(1)_ISA)_IS_CLANG),-fuse-ld=lld,$(call linker_takes,$(1),--no-warn-rwx-segments)) \
	$($(1)_LINK) -T $(firstword $($(1)_SCRIPT) linker/image.ld) $($(1)_OBJECTS)

link_image = $(if $($(1)_SCRIPT),$(link_command) -o $@, \
	$(if $(or $($($(1)_ISA)_IS_CLANG),$(call linker_takes,$(1),-pie)), \
	$(link_command) $(IMAGE_PIE) -o $@, \
	sh mk/link-without-pie.sh $@ $($($(1)_ISA)_OBJCOPY) $(link_command)))

# Changes when KERNELS or its files' names do, so that the images are linked again.
KERNEL_LIST := $(BUILD)/objects/kernel-list
KERNEL_FOLDERS := $(sort $(foreach name,$(IMAGES),$($(name)_ISA)))
KERNEL_FILES := $(if $(KERNELS),$(wildcard $(KERNEL_FOLDERS:%=$(KERNELS)/%/*.[cS])))
$(KERNEL_LIST): FORCE
	$(Q)test -z '$(KERNELS)' || test -d '$(KERNELS)' || \
		{ echo 'KERNELS=$(KERNELS): no such folder' >&2; exit 2; }
	$(Q)test -z '$(KERNELS)' || test -n '$(KERNEL_FILES)' || \
		{ echo 'KERNELS=$(KERNELS): no .S or .c file in $(KERNEL_FOLDERS:%=$(KERNELS)/%/)' >&2; exit 2; }
	$(Q)mkdir -p $(@D) && echo '$(abspath $(KERNEL_FILES))' >$@.new
	$(Q)cmp -s $@.new $@ && rm $@.new || mv $@.new $@

# The objects of image $(1) that lie in the folder $(2), and that have no rule yet.
define image_objects
$(filter-out $(RULED),$(filter $(BUILD)/objects/$(2)/%,$($(1)_OBJECTS))): \
		$(BUILD)/objects/$(2)/%.o: % Makefile mk/images.mk $(wildcard boot/*/image.mk) \
		$(BUILD)/objects/compilers/$($(1)_ISA)
	$(Q)$$(IN_FOLDER) $(call image_compiler,$(1),$(IMAGE_FLAGS)) \
		$(if $($(1)_SIMULATED),$$(if $$(filter $(IMAGE_BUSY),$$<),-O3), \
			$$(if $$(filter $(IMAGE_COLD) $($(1)_COLD),$$<),-Os)) \
		$$(if $$(filter $(IMAGE_COMPACTING),$$<),-Os) \
		$(if $(filter $(1),$(2)),$($(1)_DEFINES)) -MMD -MP -c $$< -o $$@
RULED += $(filter $(BUILD)/objects/$(2)/%,$($(1)_OBJECTS))
endef

define image
$(1)_USER := $(if $(KERNELS),$(abspath $(wildcard $(KERNELS)/$($(1)_ISA)/*.[cS])))
$(1)_INPUTS := $(filter-out $($(1)_OMITTED),$(IMAGE_SOURCES)) $($(1)_SOURCES) $$($(1)_USER)
$(1)_POOLED := $(if $($(1)_POOL),$$(filter-out $($(1)_UNPOOLED),$$($(1)_INPUTS)))
$(1)_OBJECTS := $$(foreach source,$$($(1)_INPUTS), \
	$(BUILD)/objects/$$(if $$(filter $$(source),$$($(1)_POOLED)),$($(1)_POOL),$(1))/$$(source).o)
$(1)_DEFINES += -DIMAGE_NAME='"$(1)"' -DIMAGE_FAMILY='"$($(1)_FAMILY)"'

$$(eval $$(call image_objects,$(1),$(1)))
$(if $($(1)_POOL),$$(eval $$(call image_objects,$(1),$($(1)_POOL))))

$(BUILD)/objects/$(1).elf: $$($(1)_OBJECTS) $(KERNEL_LIST) \
		$(or $($(1)_SCRIPT),linker/image.ld mk/link-without-pie.sh)
	$(Q)mkdir -p $$(@D) && $$(call link_image,$(1))

$(BUILD)/objects/$(1).bin: $(BUILD)/objects/$(1).elf
	$(Q)$$($($(1)_ISA)_OBJCOPY) -O binary $$< $$@

$(BUILD)/images/$(1).bin: $(BUILD)/objects/$(1).bin $(PROGRAM) $(shell find events -type f 2>/dev/null)
	@echo "  PACK  $$@"
	$(Q)mkdir -p $$(@D) && $(PROGRAM) pack $$< -o $$@

$(BUILD)/images/$(1).elf: $(BUILD)/objects/$(1).elf
	$(Q)mkdir -p $$(@D) && cp $$< $$@
endef

$(foreach name,$(IMAGES),$(eval $(call image,$(name))))

BUILDABLE_ISAS := $(foreach isa,$(ISAS),$(if $(call installed,$($(isa)_CC)),$(isa)))
refused_by_clang = $(and $($(1)_GCC_ONLY),$($($(1)_ISA)_IS_CLANG))
USUAL_IMAGES := $(foreach name,$(IMAGES),$(if $($(name)_ON_REQUEST),,$(name)))
BUILDABLE := $(foreach name,$(USUAL_IMAGES),$(if $(filter $($(name)_ISA),$(BUILDABLE_ISAS)), \
	$(if $(call refused_by_clang,$(name)),,$(name))))
IMAGE_FILES := $(foreach name,$(BUILDABLE),images/$(name).$(if $($(name)_UNLINKED),elf,bin))

.PHONY: images FORCE
images: $(IMAGE_FILES:%=$(BUILD)/%)
	@$(foreach name,$(filter-out $(BUILDABLE),$(USUAL_IMAGES)), \
		echo "Left out the $(name) image: $(if $(call refused_by_clang,$(name)),it needs GCC,$($($(name)_ISA)_CC) is not installed).";) :
