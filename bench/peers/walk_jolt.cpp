// 256 capsules that ignore each other walk for 10 s at 60 Hz, turning as they go.
//
// usage: walk_jolt LEVEL_FOLDER. Prints the seconds taken, loading excluded.
#include <Jolt/Jolt.h>
// Jolt.h must come first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "common.hpp"

using namespace JPH;

namespace {

constexpr float kMetres = 1.0F / 32;  // in a unit; Jolt is tuned for metres
constexpr float kTick = 1.0F / 60, kSpeed = 300 * kMetres, kGravity = 980 * kMetres;
constexpr float kStep = 18 * kMetres, kRadius = 16 * kMetres, kHalfHeight = 28 * kMetres;
constexpr double kTurnRate = 30;  // degrees a second
constexpr int kTicks = 600;

Ref<Shape> level_shape(const Mesh& mesh) {
  VertexList vertices;
  IndexedTriangleList triangles;
  for (const auto& v : mesh.vertices)
    vertices.emplace_back(v[0] * kMetres, v[1] * kMetres, v[2] * kMetres);
  for (const auto& t : mesh.triangles) triangles.emplace_back(t[0], t[1], t[2], 0);
  return MeshShapeSettings(vertices, triangles).Create().Get();
}

void walk(CharacterVirtual& walker, double start_yaw, TempAllocator& scratch) {
  CharacterVirtual::ExtendedUpdateSettings stairs;
  stairs.mWalkStairsStepUp = Vec3(0, 0, kStep);
  stairs.mStickToFloorStepDown = Vec3(0, 0, -kStep);
  for (int tick = 0; tick < kTicks; ++tick) {
    const auto yaw = float((start_yaw + kTurnRate * tick * kTick) * kRadiansPerDegree);
    const bool grounded = walker.GetGroundState() == CharacterBase::EGroundState::OnGround;
    const float vz = (grounded ? 0 : walker.GetLinearVelocity().GetZ()) - kGravity * kTick;
    walker.SetLinearVelocity(Vec3(kSpeed * std::cos(yaw), kSpeed * std::sin(yaw), vz));
    walker.ExtendedUpdate(kTick, Vec3(0, 0, -kGravity), stairs, {}, {}, {}, {}, scratch);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::string folder = argv[1];
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();
  BroadPhaseLayerInterfaceTable layers(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
  const ObjectVsBroadPhaseLayerFilter broad_filter;
  const ObjectLayerPairFilter pair_filter;
  PhysicsSystem system;
  system.Init(16, 0, 16, 16, layers, broad_filter, pair_filter);
  system.GetBodyInterface().CreateAndAddBody(
      BodyCreationSettings(level_shape(read_level(folder)), RVec3::sZero(), Quat::sIdentity(),
                           EMotionType::Static, 0),
      EActivation::DontActivate);
  system.OptimizeBroadPhase();

  CharacterVirtualSettings settings;
  settings.mUp = Vec3::sAxisZ();
  settings.mMaxSlopeAngle = DegreesToRadians(45);
  settings.mSupportingVolume = Plane(Vec3::sAxisZ(), kHalfHeight - kRadius);
  settings.mShape =
      new RotatedTranslatedShape(Vec3::sZero(), Quat::sRotation(Vec3::sAxisX(), JPH_PI / 2),
                                 new CapsuleShape(kHalfHeight - kRadius, kRadius));
  TempAllocatorImpl scratch(1 << 22);
  const auto starts = read_rows(folder + "/walkers.csv");
  std::printf("%g\n", best_seconds(2, [&] {
                for (const auto& start : starts) {
                  const RVec3 place =
                      RVec3(float(start[1]), float(start[2]), float(start[3])) * kMetres;
                  const Ref<CharacterVirtual> walker =
                      new CharacterVirtual(&settings, place, Quat::sIdentity(), &system);
                  walk(*walker, start[4], scratch);
                }
              }));
}
