#pragma once

#include <chrono>

#include "sim/analysis/sweep/sweep.hpp"
#include "sim/record/journal.hpp"

namespace tickproof::sweep {

/// The points of a sweep that have finished, in memory and optionally in a store.
///
/// A store is only ever replaced whole, so it always opens. Points that have finished since it was
/// last saved are in a journal beside it.
class Results {
 public:
  /// Resumes from `store` if that exists, and refuses one of another sweep. Empty for no store.
  Results(const Sweep& sweep, std::filesystem::path store);

  [[nodiscard]] std::vector<PointId> pending() const;
  void add(std::string_view batch);
  /// Runs the pending points here. Saves, even if that is stopped.
  void complete(const Sweep& sweep, const RunOptions& options);
  void save();

  /// The coordinates, `passed`, each metric, `failure`, `error` and `done`.
  [[nodiscard]] const Arrays& arrays() const { return all_; }
  Arrays release() && { return std::move(all_); }

 private:
  using Time = std::chrono::steady_clock;

  void lay_out(const Sweep& sweep);
  void open_store(const Sweep& sweep);
  void adopt(Arrays stored, const Value& identity);
  void keep(std::string_view batch);

  Arrays all_;
  std::size_t passed_ = 0;   // Where that is among the arrays. The metrics follow.
  std::size_t failure_ = 0;  // Then `error` and `done`.
  std::filesystem::path store_;
  std::optional<Journal> journal_;
  bool is_saved_ = false;
  Time::time_point next_save_;
};

}  // namespace tickproof::sweep
