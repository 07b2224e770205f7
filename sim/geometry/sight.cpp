#include "sim/geometry/sight.hpp"

#include <bit>

namespace tickproof {
namespace {

constexpr std::size_t kMostTried = 4;

std::span<const PairView> latest(std::span<const PairView> blockers) {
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
    for (std::size_t i = 0; i < Sight::kPoints; ++i) along_[i] = Vec3Lanes::of(points[i] - eye);
  }

  void block_with(const PairView& blocker) {
    LaneBits bits{};
    for (std::size_t i = 0; i < Sight::kPoints; ++i) {
      bits |= (blocker.margin(along_[i]) >= 0) & (1 << i);
    }
    hidden_ |= static_cast<std::uint32_t>(bits[0] | bits[1]);
  }

  /// The first from `start` that no blocker hides.
  [[nodiscard]] std::size_t first_open(std::size_t start) const {
    return static_cast<std::size_t>(std::countr_one(hidden_ | ((1U << start) - 1)));
  }

 private:
  std::array<Vec3Lanes, Sight::kPoints> along_;
  std::uint32_t hidden_ = 0;  // A bit for each point.
};

}  // namespace

bool Sight::hides(const Vec3& point) const {
  const Vec3Lanes along = Vec3Lanes::of(point - eye_);
  const auto hides_it = [&](const PairView& blocker) { return blocker.hides(along); };
  return std::ranges::any_of(latest(blockers_), hides_it) || scenery_->blocks(eye_, point);
}

std::size_t Sight::first_visible(const std::array<Vec3, kPoints>& points) {
  Bundle bundle(eye_, points);
  for (const PairView& blocker : latest(blockers_)) bundle.block_with(blocker);
  if (bundle.first_open(0) == kPoints) return kPoints;
  const Mesh& mesh = scenery_->level().triangles();
  const auto learn = [&](TriangleId first) {
    bundle.block_with(
        blockers_.emplace_back(mesh[first], next_after(mesh, first), Vec3Lanes::of(eye_)));
  };
  std::optional<TriangleId>& suspect = suspects_[slot_for(points[0])];
  if (suspect) learn(*suspect);
  for (std::size_t i = bundle.first_open(0); i < kPoints; i = bundle.first_open(i + 1)) {
    if (const std::optional<TriangleId> found = scenery_->level().any_blocker(eye_, points[i])) {
      suspect = found;
      learn(*found);
    } else if (!scenery_->cast_at_solids(eye_, points[i])) {
      if (i == 0) suspect.reset();
      return i;
    }
  }
  return kPoints;
}

}  // namespace tickproof
