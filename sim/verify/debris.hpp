// Debris repeats exactly on one kind of machine, but on another a last-bit difference grows until
// the parts lie elsewhere. So between results whose `platform` differs, only its start is compared
// value by value, and the rest has to behave.
#pragma once

#include <map>

#include "sim/base/vec.hpp"
#include "sim/record/stream.hpp"
#include "sim/verify/differences.hpp"

namespace tickproof {

/// What the debris of one result did, in a few numbers.
class DebrisLedger final : public Sink {
 public:
  void write(const Block& block) override;

  struct Part {
    Tick first_tick = 0;
    Vec3 place = Vec3::Zero();  ///< Its latest.
    double size = 0;
  };

  std::map<std::string, Part> parts;
  Tick first_launch = kNever, last_launch = 0, last_motion = 0, last_tick = 0;
  double fastest_launch = 0;  ///< units/s
  /// The greatest of each tick's energy over all that the parts were launched with, and its tick.
  std::pair<double, Tick> peak_energy{0, 0};
  /// For each row of /bodies in the latest block, its part's first tick; kNever if it is no debris.
  std::vector<Tick> launches;

  void finish() override { close_tick(); }

 private:
  void close_tick();

  double energy_given_ = 0, energy_ = 0;
};

class ForeignDebris {
 public:
  /// Unset if both results come from one platform, or either does not say.
  static std::optional<ForeignDebris> between(const Value& attributes, const Source& reference);

  /// Call with each block, before asking about its rows.
  void see(const Block& block);
  /// Whether a value in the latest block may differ from the reference's as it does.
  [[nodiscard]] bool excuses(const Table& table, const Column& column, std::size_t row,
                             double reference) const;
  /// Adds a note that says how debris was compared, and what it did wrong.
  void finish(const Source& reference, Differences& differences);

 private:
  std::string platforms_;
  Clock clock_;
  DebrisLedger ours_;
};

}  // namespace tickproof
