#include "sim/geometry/level.hpp"

#include <algorithm>
#include <numeric>

#include "sim/base/digest.hpp"
#include "sim/geometry/model.hpp"
#include "sim/geometry/ray.hpp"

namespace tickproof {
namespace {

constexpr std::size_t kFewTriangles = 48;

}  // namespace

Level::Level(Mesh mesh) : mesh_(std::move(mesh)), bounds_(bounds_of(mesh_)) {
  if (mesh_.size() > kFewTriangles) finder_.emplace(mesh_, bounds_);
}

std::string Level::digest() const {
  return Digest().add_bytes(std::as_bytes(std::span(mesh_))).hex();
}

template <class Visit>
void Level::candidates_along(const Vec3& from, const Vec3& along, Visit visit) const {
  if (finder_) {
    const auto call = [](void* context, TriangleId id) {
      return (*static_cast<Visit*>(context))(id);
    };
    finder_->along(from, along, call, &visit);
    return;
  }
  for (TriangleId id = 0; id < mesh_.size(); id += 2) {
    if (visit(id) == TriangleFinder::kStop) return;
  }
}

std::optional<TriangleHit> Level::cast(const Vec3& from, const Vec3& to) const {
  const Vec3 along = to - from;
  std::optional<TriangleHit> first;
  candidates_along(from, along, [&](TriangleId id) {
    const Lanes fractions = touch(mesh_[id], next_after(mesh_, id), from, along);
    const TriangleId lane = fractions[1] < fractions[0] ? 1 : 0;
    const std::pair<double, TriangleId> hit(fractions[lane], id + lane);
    if (hit.first != kInfinity && (!first || hit < std::pair(first->fraction, first->triangle))) {
      first = {.fraction = hit.first + 0.0, .triangle = hit.second};
    }
    return first ? first->fraction : 1.0;
  });
  return first;
}

std::optional<TriangleId> Level::any_blocker(const Vec3& from, const Vec3& to) const {
  const Vec3 along = to - from;
  std::optional<TriangleId> blocker;
  candidates_along(from, along, [&](TriangleId id) {
    const Lanes fractions = touch(mesh_[id], next_after(mesh_, id), from, along);
    if (least_of(fractions[0], fractions[1]) == kInfinity) return 1.0;
    blocker = id;
    return TriangleFinder::kStop;
  });
  return blocker;
}

void Level::triangles_in(const Box& box, std::vector<TriangleId>& found) const {
  found.clear();
  if (finder_) {
    finder_->within(box, found);
  } else {
    found.resize(mesh_.size());
    std::iota(found.begin(), found.end(), 0);
  }
  std::erase_if(found, [&](TriangleId id) {
    return id == mesh_.size() || !mesh_[id].bounds().touches(box) || !mesh_[id].has_area();
  });
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
}

}  // namespace tickproof
