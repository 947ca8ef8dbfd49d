/* Turns on the units that kernels use. */
#include "arch/x86/cpu.h"
#include "arch/x86/kernel.h"

#define XCR0_X87_SSE_AVX 0x7

static uint32_t need_if(uint64_t feature, uint32_t need)
{
    return feature ? need : 0;
}

uint32_t kernel_enable_features(void)
{
    struct cpuid features = cpuid(CPUID_FEATURES, 0);
    bool avx = (features.ecx & FEATURES_ECX_XSAVE) && (features.ecx & FEATURES_ECX_AVX);

    CR_CHANGE(cr4, CR4_TSD,
              (features.edx & FEATURES_EDX_SSE ? CR4_OSFXSR : 0) | (avx ? CR4_OSXSAVE : 0));
    if (features.edx & FEATURES_EDX_FPU) {
        CR_CHANGE(cr0, CR0_EM | CR0_TS, CR0_MP | CR0_NE);
        __asm__ volatile("fninit");
    }
    if (avx)
        __asm__ volatile("xsetbv" : : "c"(0), "a"(XCR0_X87_SSE_AVX), "d"(0));
    return need_if(features.edx & FEATURES_EDX_FPU, KERNEL_NEEDS_X87) |
           need_if(features.edx & FEATURES_EDX_MMX, KERNEL_NEEDS_MMX) |
           need_if(features.edx & FEATURES_EDX_SSE, KERNEL_NEEDS_SSE) |
           need_if(features.edx & FEATURES_EDX_SSE2, KERNEL_NEEDS_SSE2) |
           need_if(features.edx & FEATURES_EDX_CLFSH, KERNEL_NEEDS_CLFLUSH) |
           need_if(features.edx & FEATURES_EDX_TSC, KERNEL_NEEDS_TSC) |
           need_if(avx, KERNEL_NEEDS_AVX);
}
