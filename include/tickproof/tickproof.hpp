// All that a mechanic of your own needs, and the `main` that registers it. Link tickproof::cli.
#pragma once

#include "cli/app/app.hpp"
#include "sim/base/angles.hpp"
#include "sim/base/assets.hpp"
#include "sim/mechanics/builtin.hpp"
#include "sim/world/collider.hpp"
#include "sim/world/recording.hpp"
#include "sim/world/world.hpp"
