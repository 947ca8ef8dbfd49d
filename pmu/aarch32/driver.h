#pragma once

#include "pmu/pmu.h"

extern const struct pmu_driver aarch32_driver;
