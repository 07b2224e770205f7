#pragma once

#include <cstring>

#include "sim/analysis/aim/shots.hpp"

namespace tickproof::aim {

/// A generous test of a cone's width and range, four targets at a time and without branches. It
/// leaves the rule few targets to judge, and never drops one that the rule would admit.
class Sieve {
 public:
  static constexpr std::size_t kGroup = 32;  ///< Targets whose bits fit in a lane.

  Sieve(const View& view, const Cone& cone) {
    // Many times what floats can be wrong by, for a target in range.
    const double error = 4e-6 * (view.eye.lpNorm<1>() + cone.range) + 1e-6;
    const SinCos half = cone.width.half();
    furthest_ = static_cast<float>((cone.range + error) * (cone.range + error));
    slack_ = static_cast<float>(half.cos > 0 ? error : kInfinity);
    eye_ = view.eye.cast<float>();
    forward_ = (view.forward() * half.sin).cast<float>();
    left_ = (Vec2(-view.yaw.sin, view.yaw.cos) * half.cos).cast<float>();
  }

  /// A bit for each of up to kGroup targets from `first`, set if it may be in the cone.
  [[nodiscard]] std::uint32_t passed(const TargetTable::Frame& frame, std::size_t first,
                                     std::size_t end) const {
    RoughLaneBits found{};
    for (std::size_t i = first; i < std::min(end, first + kGroup); i += 4) {
      const RoughLanes x = four_from(frame.x[i]) - eye_.x();
      const RoughLanes y = four_from(frame.y[i]) - eye_.y();
      const RoughLanes z = four_from(frame.z[i]) - eye_.z();
      const RoughLanes room = x * forward_.x() + y * forward_.y() + (z * forward_.z() + slack_);
      const RoughLanes aside = x * left_.x() + y * left_.y();
      const RoughLanes margin =
          least_of(room - most_of(aside, -aside), furthest_ - (x * x + y * y + z * z));
      found |= (margin >= 0) & (RoughLaneBits{1, 2, 4, 8} << static_cast<int>(i - first));
    }
    return static_cast<std::uint32_t>(found[0] | found[1] | found[2] | found[3]);
  }

 private:
  static RoughLanes four_from(const float& first) {
    RoughLanes values;
    std::memcpy(&values, &first, sizeof values);
    return values;
  }

  Eigen::Vector3f eye_, forward_;
  Eigen::Vector2f left_;
  float furthest_, slack_;
};

}  // namespace tickproof::aim
