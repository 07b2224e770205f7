#pragma once

#include "sim/verify/differences.hpp"
#include "sim/verify/tolerance.hpp"

namespace tickproof {

/// Whether `align_logs` can read the table: /events and /hits.
bool can_align(std::string_view table);

/// Pairs each row of `now` with the row of `was` that is the same happening, and returns those
/// that changed or have no partner. Both tables' texts are in `texts`. Takes n log n time.
std::vector<LogChange> align_logs(const Table& now, const Table& was, const TextPool& texts,
                                  const Tolerances& tolerances);

}  // namespace tickproof
