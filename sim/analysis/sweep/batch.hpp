// Finished points as bytes: the one form in which they leave a thread, cross a network and enter a
// journal.
#pragma once

#include <array>
#include <span>

#include "sim/base/error.hpp"
#include "sim/base/table.hpp"

namespace tickproof::sweep {

using PointId = std::uint32_t;

struct PointOutcome {
  PointId point = 0;
  Reals values;         ///< One for each metric.
  std::string failure;  ///< The first expectation that did not hold.
  std::string error;    ///< Why it could not be run or measured.
};

inline void append_to_batch(std::string& batch, const PointOutcome& outcome) {
  const auto put = [&](const auto& items) {
    const auto bytes = std::as_bytes(std::span(items));
    batch.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  put(std::array{outcome.point, static_cast<PointId>(outcome.values.size()),
                 static_cast<PointId>(outcome.failure.size()),
                 static_cast<PointId>(outcome.error.size())});
  put(outcome.values);
  put(outcome.failure);
  put(outcome.error);
}

/// Moves the first point of `batch` into `outcome`.
inline void take_from_batch(std::string_view& batch, PointOutcome& outcome) {
  const auto take = [&]<class Items>(Items& items, std::size_t count) {
    const std::size_t bytes = count * sizeof(typename Items::value_type);
    if (bytes > batch.size()) throw SystemError("a batch of a sweep's points is cut off");
    if constexpr (requires { items.resize(count); }) items.resize(count);
    batch.copy(reinterpret_cast<char*>(items.data()), bytes);
    batch.remove_prefix(bytes);
  };
  std::array<PointId, 4> header{};
  take(header, header.size());
  outcome.point = header[0];
  take(outcome.values, header[1]);
  take(outcome.failure, header[2]);
  take(outcome.error, header[3]);
}

}  // namespace tickproof::sweep
