#include "pmu/sun4v/service.h"

#define MAJOR_VERSION 1
#define MINOR_VERSION 0

static const struct {
    uint16_t group;
    uint16_t get;
    uint16_t set;
} calls[] = {
    [SUN4V_T2] = {0x202, 0x104, 0x105},
    [SUN4V_T2_PLUS] = {0x205, 0x106, 0x107},
    [SUN4V_T3] = {0x209, 0x122, 0x123},
};

struct service service;

uint64_t service_open(enum sun4v_chip chip)
{
    uint64_t status =
        hypervisor_set_version(calls[chip].group, MAJOR_VERSION, MINOR_VERSION).status;

    service = (struct service){chip, status == HV_EOK};
    return status;
}

static struct hypervisor_result call(uint64_t function, uint64_t number, uint64_t value)
{
    if (!service.granted)
        return (struct hypervisor_result){.status = HV_ENOACCESS};
    return hypervisor_fast(number, value, 0, 0, function);
}

struct hypervisor_result service_get(uint64_t number)
{
    return call(calls[service.chip].get, number, 0);
}

uint64_t service_set(uint64_t number, uint64_t value)
{
    return call(calls[service.chip].set, number, value).status;
}
