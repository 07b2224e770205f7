#pragma once

#include "sim/report/packing.hpp"

namespace tickproof {

/// The points that each auto-aim shot on those ticks tried and found hidden: a list of
/// `{ tick, subject, points }`. They follow from the recorded lock, so no level is needed.
/// `scenario` is the document that the result records.
Value hidden_aim_points(const Source& run, const Value& scenario, const TickRange& ticks);

}  // namespace tickproof
