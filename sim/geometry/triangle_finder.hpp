#pragma once

#include <cstdint>
#include <memory>

#include "sim/geometry/mesh.hpp"

struct RTCSceneTy;

namespace tickproof {

using TriangleId = std::uint32_t;

/// Offers every triangle that a segment or box may touch, and some that it does not, in an order
/// that depends on the CPU. It decides nothing. The only user of Embree.
class TriangleFinder {
 public:
  /// Takes a candidate and, unnamed, the next triangle. Returns the fraction still wanted, or
  /// kStop.
  using Visit = double (*)(void* context, TriangleId triangle);
  static constexpr double kStop = -1;

  TriangleFinder(const Mesh& mesh, const Box& bounds);

  void along(const Vec3& from, const Vec3& along, Visit visit, void* context) const;
  void within(const Box& box, std::vector<TriangleId>& found) const;

 private:
  // Embree works in floats, so it sees the level moved to the origin, with boxes padded by more
  // than floats can be wrong.
  Vec3 origin_;
  double padding_;
  Box padded_bounds_;
  std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)> scene_;
};

}  // namespace tickproof
