#include "arch/x86/cpu.h"

#include "arch/arch.h"

#define SIGNATURE_STEPPING        BITS(3, 0)
#define SIGNATURE_MODEL           BITS(7, 4)
#define SIGNATURE_FAMILY          BITS(11, 8)
#define SIGNATURE_EXTENDED_MODEL  BITS(19, 16)
#define SIGNATURE_EXTENDED_FAMILY BITS(27, 20)

#define FAMILY_WITH_EXTENDED_MODEL  0x6
#define FAMILY_WITH_EXTENDED_FAMILY 0xf

/* The first four letters of each name. */
#define VENDOR_INTEL   0x756e6547
#define VENDOR_AMD     0x68747541
#define VENDOR_HYGON   0x6f677948
#define HYPERVISOR_TCG 0x54474354

#define CORE_NATIVE_MODEL BITS(23, 0)
#define CORE_KIND         BITS(31, 24)
#define CORE_KIND_ATOM    0x20

#define LEAF_RANGE BITS(31, 16)

static struct cpuid ask(uint32_t leaf, uint32_t subleaf)
{
    struct cpuid answer;

    __asm__ volatile("cpuid"
                     : "=a"(answer.eax), "=b"(answer.ebx), "=c"(answer.ecx), "=d"(answer.edx)
                     : "a"(leaf), "c"(subleaf));
    return answer;
}

struct cpuid cpuid(uint32_t leaf, uint32_t subleaf)
{
    uint32_t first = (uint32_t)(leaf & LEAF_RANGE);
    uint32_t last = ask(first, 0).eax;

    return (last & LEAF_RANGE) == first && leaf <= last ? ask(leaf, subleaf) : (struct cpuid){0};
}

struct cpu_identity cpu_identify(void)
{
    uint32_t name = cpuid(CPUID_VENDOR, 0).ebx;
    uint32_t signature = cpuid(CPUID_FEATURES, 0).eax;
    struct cpu_identity cpu = {
        .vendor = name == VENDOR_INTEL                         ? CPU_INTEL
                  : name == VENDOR_AMD || name == VENDOR_HYGON ? CPU_AMD
                                                               : CPU_OTHER,
        .family = (uint32_t)FIELD_GET(SIGNATURE_FAMILY, signature),
        .model = (uint32_t)FIELD_GET(SIGNATURE_MODEL, signature),
        .stepping = (uint32_t)FIELD_GET(SIGNATURE_STEPPING, signature),
    };

    if (cpu.family >= FAMILY_WITH_EXTENDED_MODEL)
        cpu.model += 16 * (uint32_t)FIELD_GET(SIGNATURE_EXTENDED_MODEL, signature);
    if (cpu.family == FAMILY_WITH_EXTENDED_FAMILY)
        cpu.family += (uint32_t)FIELD_GET(SIGNATURE_EXTENDED_FAMILY, signature);
    return cpu;
}

/* Some vendors pad their name with spaces, and a hypervisor may put anything there. */
static char *put_name(char *next, uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t words[] = {first, second, third};

    for (size_t index = 0; index < sizeof(words); index++) {
        char letter =
            (char)(words[index / sizeof(*words)] >> index % sizeof(*words) * __CHAR_BIT__);

        if ((letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
            (letter >= '0' && letter <= '9'))
            *next++ = letter;
    }
    return next;
}

/* In capitals, which the format cannot give. */
static char *put_hexadecimal(char *next, uint32_t byte)
{
    static const char digits[] = "0123456789ABCDEF";

    *next++ = '-';
    if (byte >= 16)
        *next++ = digits[byte / 16];
    *next++ = digits[byte % 16];
    return next;
}

static char *put_text(char *next, const char *text)
{
    while (*text)
        *next++ = *text++;
    return next;
}

/* As perf has it, "GenuineIntel-6-5E-3", with "-core1" or "-atom1" where CPUID gives a type. */
struct arch_id arch_cpu_id(void)
{
    static char format[sizeof("GenuineIntel-%llu-FF-F-atom%llx")];
    struct cpu_identity cpu = cpu_identify();
    uint32_t core = cpuid(CPUID_CORE_TYPE, 0).eax;
    struct cpuid vendor = cpuid(CPUID_VENDOR, 0);
    char *next = put_text(put_name(format, vendor.ebx, vendor.edx, vendor.ecx), "-%llu");

    next = put_hexadecimal(put_hexadecimal(next, cpu.model), cpu.stepping);
    if (FIELD_GET(CORE_KIND, core))
        put_text(next, FIELD_GET(CORE_KIND, core) == CORE_KIND_ATOM ? "-atom%llx" : "-core%llx");
    return (struct arch_id){format, {cpu.family, FIELD_GET(CORE_NATIVE_MODEL, core)}};
}

const char *cpu_hypervisor(void)
{
    static char name[sizeof("KVMKVMKVM   ")];

    if (!(cpuid(CPUID_FEATURES, 0).ecx & FEATURES_ECX_GUEST))
        return NULL;

    struct cpuid leaf = cpuid(CPUID_HYPERVISOR, 0);
    *put_name(name, leaf.ebx, leaf.ecx, leaf.edx) = '\0';
    if (leaf.ebx == HYPERVISOR_TCG)
        return NULL;
    return *name ? name : "unknown";
}

bool msr_try_read(uint32_t msr, uint64_t *value)
{
    arch_probe_begin();
    *value = msr_read(msr);
    return !arch_probe_end().count;
}

bool msr_try_write(uint32_t msr, uint64_t value)
{
    arch_probe_begin();
    msr_write(msr, value);
    return !arch_probe_end().count;
}

/* Uncached accesses and port I/O are in order already. */
void arch_device_barrier(void)
{
    __asm__ volatile("" : : : "memory");
}

void arch_flush_data(const void *start, size_t size)
{
    (void)start, (void)size;
}
