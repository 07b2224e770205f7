#include "sim/geometry/triangle_finder.hpp"

#if TICKPROOF_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cstdlib>

#include "sim/base/error.hpp"
#include "sim/geometry/ray.hpp"

namespace tickproof {
namespace {

#if TICKPROOF_EMBREE_MAJOR >= 4
using EmbreeContext = RTCRayQueryContext;
#else
using EmbreeContext = RTCIntersectContext;
#endif

/// Embree hands its context to the callback, so ours travels behind it.
struct RayQuery : EmbreeContext {
  TriangleFinder::Visit visit = nullptr;
  void* context = nullptr;
  Span span;  // The part of the segment that Embree was given.
};

struct BuildInput {
  const Mesh* mesh;
  Vec3 origin;
  double padding;
  std::vector<bool> follows;  // Whether a triangle lies in the box of the one before it.
};

/// Two triangles share a box if a ray would seldom meet it without meeting both of their own.
std::vector<bool> followers_in(const Mesh& mesh) {
  const auto surface = [](const Box& box) {
    const Vec3 size = box.size();
    return size.x() * size.y() + size.y() * size.z() + size.z() * size.x();
  };
  std::vector<bool> follows(mesh.size() + 1);
  for (std::size_t id = 1; id < mesh.size(); ++id) {
    if (follows[id - 1]) continue;
    const Box first = mesh[id - 1].bounds();
    const Box second = mesh[id].bounds();
    follows[id] = surface(first.joined(second)) <= 0.8 * (surface(first) + surface(second));
  }
  return follows;
}

/// Starting a device takes milliseconds, so levels share one. It affects no result.
RTCDevice device() {
  static RTCDevice shared = rtcNewDevice(std::getenv("TICKPROOF_EMBREE"));
  if (shared == nullptr) throw SystemError("cannot start Embree; check TICKPROOF_EMBREE if set");
  return shared;
}

void give_bounds(const RTCBoundsFunctionArguments* arguments) {
  const auto& input = *static_cast<const BuildInput*>(arguments->geometryUserPtr);
  const TriangleId id = arguments->primID;
  Box box = (*input.mesh)[id].bounds();
  if (input.follows[id + 1]) box = box.joined((*input.mesh)[id + 1].bounds());
  box = box.grown(input.follows[id] ? kInfinity : input.padding);  // Embree drops an endless box.
  const Eigen::Vector3f min = (box.min - input.origin).cast<float>();
  const Eigen::Vector3f max = (box.max - input.origin).cast<float>();
  *arguments->bounds_o = {min.x(), min.y(), min.z(), 0, max.x(), max.y(), max.z(), 0};
}

void offer_candidate(const RTCOccludedFunctionNArguments* arguments) {
  constexpr double kRoundUp = 1e-5;  // So a triangle at the same distance is still offered.
  const auto& query = *static_cast<const RayQuery*>(arguments->context);
  const double wanted = query.visit(query.context, arguments->primID);
  float& far = RTCRayN_tfar(arguments->ray, 1, 0);
  if (wanted == TriangleFinder::kStop) {
    far = -std::numeric_limits<float>::infinity();
  } else if (wanted < query.span.leave) {
    const double share = (wanted - query.span.enter) / (query.span.leave - query.span.enter);
    far = static_cast<float>(std::max(share, 0.0) + kRoundUp);
  }
}

}  // namespace

TriangleFinder::TriangleFinder(const Mesh& mesh, const Box& bounds)
    : origin_(bounds.centre()),
      padding_(bounds.size().maxCoeff() * 0x1p-19 + 2 * PairView::kSlack),
      padded_bounds_(bounds.grown(padding_)),
      scene_(rtcNewScene(device()), &rtcReleaseScene) {
  BuildInput input{
      .mesh = &mesh, .origin = origin_, .padding = padding_, .follows = followers_in(mesh)};
  RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_USER);
  rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(mesh.size()));
  rtcSetGeometryUserData(geometry, &input);
  rtcSetGeometryBoundsFunction(geometry, &give_bounds, nullptr);
  rtcSetGeometryOccludedFunction(geometry, &offer_candidate);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene_.get(), geometry);
  rtcReleaseGeometry(geometry);
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
  rtcCommitScene(scene_.get());
  if (rtcGetDeviceError(device()) != RTC_ERROR_NONE) {
    throw SystemError("Embree could not index the level; it may be out of memory");
  }
}

void TriangleFinder::along(const Vec3& from, const Vec3& along, Visit visit, void* context) const {
  RayQuery query{};
  query.visit = visit;
  query.context = context;
  // The padding covers rounding only near the level.
  if (!padded_bounds_.contains(from) || !padded_bounds_.contains(Vec3(from + along))) {
    const std::optional<Span> inside = clip_to_box(padded_bounds_, from, along);
    if (!inside) return;
    query.span = *inside;
  }
  const Eigen::Vector3f start = (from - origin_ + query.span.enter * along).cast<float>();
  const Eigen::Vector3f step = ((query.span.leave - query.span.enter) * along).cast<float>();
  RTCRay ray{start.x(), start.y(), start.z(), 0, step.x(), step.y(), step.z(), 0, 1, ~0U, 0, 0};
#if TICKPROOF_EMBREE_MAJOR >= 4
  rtcInitRayQueryContext(&query);
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.context = &query;
  rtcOccluded1(scene_.get(), &ray, &arguments);
#else
  rtcInitIntersectContext(&query);
  rtcOccluded1(scene_.get(), &query, &ray);
#endif
}

void TriangleFinder::within(const Box& box, std::vector<TriangleId>& found) const {
  if (!box.touches(padded_bounds_)) return;
  const Box part{box.min.cwiseMax(padded_bounds_.min), box.max.cwiseMin(padded_bounds_.max)};
  const Eigen::Vector3f centre = (part.centre() - origin_).cast<float>();
  RTCPointQuery ball{centre.x(), centre.y(), centre.z(), 0,
                     static_cast<float>(part.size().norm() / 2 + padding_)};
  RTCPointQueryContext context;
  rtcInitPointQueryContext(&context);
  const auto collect = [](RTCPointQueryFunctionArguments* arguments) {
    auto& ids = *static_cast<std::vector<TriangleId>*>(arguments->userPtr);
    ids.push_back(arguments->primID);
    ids.push_back(arguments->primID + 1);
    return false;
  };
  rtcPointQuery(scene_.get(), &ball, &context, collect, &found);
}

}  // namespace tickproof
