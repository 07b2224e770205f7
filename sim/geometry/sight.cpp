#include "sim/geometry/sight.hpp"

#include <bit>

namespace tickproof {
namespace {

constexpr std::size_t kMostTried = 8;

std::span<const TriangleView> latest(std::span<const TriangleView> blockers) {
  return blockers.last(std::min(blockers.size(), kMostTried));
}

std::uint8_t slot_for(const Vec3& place) {
  constexpr double kCell = 16;  // units
  const auto cell = [](double value) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(value / kCell));
  };
  return static_cast<std::uint8_t>(
      (cell(place.x()) * 0x9e3779b97f4a7c15U + cell(place.y()) * 0xc2b2ae3d27d4eb4fU) >> 56U);
}

/// Segments from one eye. Testing all against a blocker costs less than branching to skip some.
class Bundle {
 public:
  Bundle(const Vec3& eye, const std::array<Vec3, Sight::kPoints>& points) {
    for (std::size_t i = 0; i < kPairs; ++i) {
      x_[i] = Lanes{points[2 * i].x(), points[2 * i + 1].x()} - eye.x();
      y_[i] = Lanes{points[2 * i].y(), points[2 * i + 1].y()} - eye.y();
      z_[i] = Lanes{points[2 * i].z(), points[2 * i + 1].z()} - eye.z();
    }
  }

  void block_with(const TriangleView& blocker) {
    LaneBits bits{};
    for (std::size_t i = 0; i < kPairs; ++i) {
      bits |= (blocker.margin(x_[i], y_[i], z_[i]) >= 0) & (LaneBits{1, 2} << (2 * i));
    }
    hidden_ |= static_cast<std::uint32_t>(bits[0] | bits[1]);
  }

  /// The first from `start` that no blocker hides.
  [[nodiscard]] std::size_t first_open(std::size_t start) const {
    return static_cast<std::size_t>(std::countr_one(hidden_ | ((1U << start) - 1)));
  }

 private:
  static constexpr std::size_t kPairs = Sight::kPoints / 2;
  std::array<Lanes, kPairs> x_, y_, z_;
  std::uint32_t hidden_ = 0;  // A bit for each point.
};

}  // namespace

bool Sight::hides(const Vec3& point) const {
  const auto hides_it = [&](const TriangleView& blocker) { return blocker.hides(point - eye_); };
  return std::ranges::any_of(latest(blockers_), hides_it) || scenery_->blocks(eye_, point);
}

std::size_t Sight::first_visible(const std::array<Vec3, kPoints>& points) {
  Bundle bundle(eye_, points);
  for (const TriangleView& blocker : latest(blockers_)) bundle.block_with(blocker);
  if (bundle.first_open(0) == kPoints) return kPoints;
  const Mesh& mesh = scenery_->level().triangles();
  const auto learn = [&](TriangleId first) {
    for (std::size_t id = first; id < std::min(first + std::size_t{2}, mesh.size()); ++id) {
      const TriangleView blocker(mesh[id], eye_);
      if (!blocker.faces_us()) continue;
      bundle.block_with(blocker);
      blockers_.push_back(blocker);
    }
  };
  TriangleId& suspect = suspects_[slot_for(points[0])];
  learn(suspect - 1);
  for (std::size_t i = bundle.first_open(0); i < kPoints; i = bundle.first_open(i + 1)) {
    if (const std::optional<TriangleId> found = scenery_->level().any_blocker(eye_, points[i])) {
      // Exporters write the two halves of a wall one after the other, from one corner.
      const bool follows = *found > 0 && mesh[*found - 1].a == mesh[*found].a;
      suspect = *found - static_cast<TriangleId>(follows) + 1;
      learn(suspect - 1);
    } else if (!scenery_->cast_at_solids(eye_, points[i])) {
      if (i == 0) suspect = 0;
      return i;
    }
  }
  return kPoints;
}

}  // namespace tickproof
