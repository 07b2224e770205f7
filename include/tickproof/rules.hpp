// The rules that a game can call with its own ray cast. Link tickproof::core.
#pragma once

#include "sim/mechanics/aim/rule.hpp"
#include "sim/mechanics/melee/sector.hpp"
#include "sim/mechanics/pixel/step.hpp"
