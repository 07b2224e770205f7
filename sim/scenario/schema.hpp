#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

/// The JSON schema (draft 7) of a scenario file that may use these mechanics, for editors. It
/// checks each value alone; only loading checks what holds between values.
Value json_schema(const Registry& registry);

}  // namespace tickproof
