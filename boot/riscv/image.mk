# Two images for M-mode, and one for S-mode under SBI firmware.

IMAGES += riscv64 riscv32 riscv64-sbi

RISCV_SOURCES := $(filter-out arch/riscv/sbi.c boot/riscv/doorbell_%,$(wildcard boot/riscv/*.[cS] \
	arch/riscv/*.[cS] arch/riscv/kernels/*.[cS]))
RISCV_hpm_SOURCES := $(wildcard boot/riscv/doorbell_clint.c pmu/hpm/*.[cS] tests/target/hpm/*.[cS])
RISCV_sbi_SOURCES := $(wildcard arch/riscv/sbi.c arch/riscv/sbi-kernels/*.[cS] pmu/sbi/*.[cS] \
	tests/target/sbi/*.[cS] boot/riscv/doorbell_sbi.c)

# Name, XLEN, ABI, family, and whether it runs in S-mode. The base ISA is the least that small
# cores have; a kernel that needs more asks for it. Users' kernels, whose paths are absolute, may
# depend on the mode too.
define riscv_image
$(1)_CROSS := riscv64-linux-gnu-
$(1)_FLAGS := -march=rv$(2)imc_zicsr_zifencei -mabi=$(3) -mcmodel=medany -mstrict-align \
	-falign-functions=4 -falign-loops=4 -falign-jumps=4
$(1)_DEFINES := -DARCH_RISCV_SUPERVISOR=$(5)
$(1)_SIMULATED := yes
$(1)_POOL := rv$(2)
$(1)_UNPOOLED := boot/main.c boot/markers.S $(RISCV_SOURCES) $(RISCV_$(4)_SOURCES) /%
$(1)_LINK := -Wl,-m,elf$(2)lriscv
$(1)_FAMILY := $(4)
$(1)_SOURCES := $(RISCV_SOURCES) $(filter-out %/encoder.c,$(RISCV_$(4)_SOURCES))
$(1)_KERNELS := riscv
$(1)_TIDY := --target=riscv$(2)-unknown-elf -march=rv$(2)imc
endef

$(eval $(call riscv_image,riscv64,64,lp64,hpm,0))
$(eval $(call riscv_image,riscv32,32,ilp32,hpm,0))
$(eval $(call riscv_image,riscv64-sbi,64,lp64,sbi,1))
