// Results and levels in the compact form that the page's data.js unpacks.
#pragma once

#include "sim/base/clock.hpp"
#include "sim/geometry/mesh.hpp"
#include "sim/record/stream.hpp"

namespace tickproof {

/// Both ends included.
struct TickRange {
  Tick first = 0;
  Tick last = 0;

  bool operator==(const TickRange&) const = default;
};

/// Throws an InputError, naming `title`, if the result has no trajectory.
TickRange ticks_of(const Source& result, const std::string& title);

/// As many ticks around `centre` as a browser can hold.
TickRange ticks_that_fit(const Source& result, const TickRange& whole, Tick centre);

/// A column's rows on those ticks. Empty if the result lacks it.
Column read_ticks(const Source& result, std::string_view table, std::string_view column,
                  const TickRange& range, TextPool& texts);

/// The result's scenario, and its rows on those ticks.
Value pack_result(const Source& result, const TickRange& ticks);

/// Its x, y and z, each with three values a triangle. Adds a note if there are too many to show.
Value pack_mesh(const Mesh& mesh, std::vector<std::string>& notes);

}  // namespace tickproof
