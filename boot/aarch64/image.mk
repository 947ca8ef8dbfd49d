IMAGES += aarch64

AARCH64_PORT := -DARMPMU_PORT='"pmu/pmuv3/registers.h"'

aarch64_CROSS := aarch64-linux-gnu-
aarch64_FLAGS := -march=armv8-a -mgeneral-regs-only -mstrict-align -mno-outline-atomics \
	-mbranch-protection=none $(AARCH64_PORT)
aarch64_LINK := -Wl,-z,max-page-size=4096
aarch64_FAMILY := pmuv3
aarch64_SOURCES := $(filter-out %/encoder.c,$(wildcard boot/aarch64/*.[cS] arch/aarch64/*.[cS] \
	arch/aarch64/kernels/*.[cS] boot/arm/*.c arch/arm/*.c pmu/arm/*.c pmu/pmuv3/*.[cS] \
	tests/target/arm/*.c tests/target/pmuv3/*.[cS]))
aarch64_KERNELS := aarch64
aarch64_TIDY := --target=aarch64-none-elf -mgeneral-regs-only $(AARCH64_PORT)
