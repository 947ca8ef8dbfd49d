# An image cortex-m-NAME for each board. All are Armv7-M code, and find the rest at run time.

CORTEX_M_BOARDS := $(basename $(notdir $(wildcard boot/cortex-m/boards/*.c)))
CORTEX_M_PORT := -DARMPMU_PORT='"pmu/cortex-m/registers.h"'
CORTEX_M_SOURCES := $(filter-out %/encoder.c,$(ARM32_SOURCES) $(wildcard boot/cortex-m/*.[cS] \
	arch/cortex-m/*.c arch/cortex-m/kernels/*.c pmu/cortex-m/*.[cS] tests/target/cortex-m/*.c \
	arch/cortex-m/kernels/*.S)) $(ARM32_KERNELS)

# All that it takes of the start-up code of the other images.
CORTEX_M_SHARED := boot/arithmetic.c boot/core_list.c boot/fdt.c boot/fdt_address.c boot/libc.c \
	boot/sinks.c

# The image's name is in these two. Every other object serves all the boards.
CORTEX_M_NAMED := boot/markers.S boot/cortex-m/main.c

define cortex_m_image
IMAGES += $(1)
$(1)_ISA := arm32
$(1)_CLANG := --target=thumbv7m-none-eabi
$(1)_FLAGS := -march=armv7-m -mthumb -fno-pie $(ARM32_FLAGS) $(CORTEX_M_PORT) \
	-DIMAGE_HAS_LITTLE_RAM
$(1)_SCRIPT := linker/cortex-m/$(2).ld linker/cortex-m.ld
$(1)_OMITTED := $(filter-out $(CORTEX_M_SHARED),$(wildcard boot/*.c tests/target/cores/*.c))
$(1)_FAMILY := cortex-m
$(1)_SOURCES := boot/cortex-m/boards/$(2).c $(CORTEX_M_SOURCES)
$(1)_POOL := cortex-m
$(1)_UNPOOLED := $(CORTEX_M_NAMED)
$(1)_TIDY := --target=thumbv7m-none-eabi $(CORTEX_M_PORT)
endef

$(foreach board,$(CORTEX_M_BOARDS),$(eval $(call cortex_m_image,cortex-m-$(board),$(board))))
