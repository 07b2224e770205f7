// The numbers that a sweep keeps of each run, worked out as its blocks go by.
#pragma once

#include "sim/record/stream.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof::sweep {

struct Metric {
  enum class Kind : std::uint8_t { end, min, max, mean, count, first, hits, damage, external };

  /// From "imp.health", "max(imp.z)", "count(aim.head)" and so on. Refuses one that could never
  /// measure anything in `scenario`.
  static Metric parse(std::string name, std::string_view formula, const Scenario& scenario);

  [[nodiscard]] bool reads_trajectory() const { return kind <= Kind::mean; }

  std::string name;
  std::string definition;  ///< The formula; for an external one, whatever identifies its code.
  std::string unit;
  Kind kind = Kind::external;
  std::string subject;  ///< An actor, a kind of event, or a glob of victims. Empty for any.
  std::string part;     ///< A column of the trajectory, or a glob of details.
};

/// Those that every sweep has.
std::vector<Metric> builtin_metrics();

/// Measures one run after another. External metrics stay NaN.
class Meter final : public Sink {
 public:
  explicit Meter(std::span<const Metric> metrics) : metrics_(metrics) {}

  void start(const Setup& setup);
  void write(const Block& block) override;
  void finish() override;

  [[nodiscard]] const Reals& values() const { return values_; }

 private:
  void read_trajectory(const Metric& metric, const Table& trajectory, double& value) const;
  void read_events(const Metric& metric, const Block& block, double& value) const;

  std::span<const Metric> metrics_;
  const Setup* setup_ = nullptr;
  Reals values_;
};

}  // namespace tickproof::sweep
