#pragma once

#include "sim/base/fields.hpp"

namespace tickproof {

struct Pose {
  Vec3 position = Vec3::Zero();
  double yaw = 0;
  double pitch = 0;
};

/// A pose to reach by a percentage of a scene. What it leaves out stays as it was.
struct Keyframe : Params {
  double percent = 100;
  std::optional<Vec3> position;
  std::optional<double> yaw, pitch;
  bool cut = false;

  void declare(Fields& fields) override;
  [[nodiscard]] Pose applied_to(const Pose& pose) const;
};

/// The way of one actor or camera through a whole cutscene. Times are seconds from its start.
class PoseTrack {
 public:
  explicit PoseTrack(const Pose& start) : stops_{{.pose = start}} {}

  /// It sets out for `key` at `from` or from its last stop, whichever is later. Add keys in order.
  void add(double from, double time, const Keyframe& key);

  /// Straight between stops, turning the shorter way. `slack` is the rounding allowed in `time`.
  [[nodiscard]] Pose at(double time, double slack) const;
  /// Whether it jumps after `from` and by `to`.
  [[nodiscard]] bool cuts_between(double from, double to) const;
  [[nodiscard]] const Pose& end() const { return stops_.back().pose; }

 private:
  struct Stop {
    double time = 0;
    Pose pose;
    bool is_cut = false;
  };

  [[nodiscard]] std::vector<Stop>::const_iterator first_after(double time) const;

  std::vector<Stop> stops_;
};

}  // namespace tickproof
