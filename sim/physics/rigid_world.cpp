#include "sim/physics/rigid_world.hpp"

#include <deque>
#include <map>

#include "sim/geometry/hull.hpp"
#include "sim/physics/bullet.hpp"

namespace tickproof {
namespace {

constexpr double kMetre = 32;           // units. Bullet is tuned for metres; a power of 2 is exact.
constexpr double kLeastStepRate = 240;  // Hz; a tick is split to reach it.
constexpr double kFriction = 0.8;       // Of each surface; Bullet multiplies the two that meet.
constexpr double kMargin = 0.01;        // metres, by which Bullet rounds corners
constexpr double kClearance = 0.1;      // units off each face of a part, or a tight fit would jam
constexpr double kFrameFriction = 0.1;  // Low, so that parts slip out of their hole.
constexpr double kSpinDamping = 0.3;    // The share of spin lost in a second, so that piles settle.
constexpr double kMostSplits = 16;      // Of a step, for fast parts.
constexpr double kStill = 0.1;          // metres and radians a second
constexpr double kStillFor = 0.25;      // s, before a part is put to rest

btVector3 vector_of(const Vec3& v) { return {v.x(), v.y(), v.z()}; }
btVector3 metres(const Vec3& units) { return vector_of(units / kMetre); }
Vec3 units(const btVector3& metres) { return kMetre * Vec3(metres.x(), metres.y(), metres.z()); }

/// Lets Bullet use a Level's own search, so that no run builds a second tree of its triangles.
class LevelShape final : public btConcaveShape {
 public:
  explicit LevelShape(std::shared_ptr<const Level> level) : level_(std::move(level)) {
    m_shapeType =
        FAST_CONCAVE_MESH_PROXYTYPE;  // Bullet takes the custom type for a distance field.
  }

  void processAllTriangles(btTriangleCallback* callback, const btVector3& min,
                           const btVector3& max) const override {
    level_->triangles_in({units(min), units(max)}, found_);
    for (const TriangleId id : found_) {
      const Triangle& triangle = level_->triangles()[id];
      std::array corners{metres(triangle.a), metres(triangle.b), metres(triangle.c)};
      callback->processTriangle(corners.data(), 0, static_cast<int>(id));
    }
  }
  void getAabb(const btTransform& /*identity*/, btVector3& min, btVector3& max) const override {
    min = metres(level_->bounds().min);
    max = metres(level_->bounds().max);
  }
  void setLocalScaling(const btVector3& /*scaling*/) override {}
  [[nodiscard]] const btVector3& getLocalScaling() const override { return scaling_; }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override {
    inertia.setZero();
  }
  [[nodiscard]] const char* getName() const override { return "level"; }

 private:
  std::shared_ptr<const Level> level_;
  btVector3 scaling_{1, 1, 1};
  mutable std::vector<TriangleId> found_;
};

std::unique_ptr<btCollisionShape> box_shape(const Vec3& size) {
  auto shape = std::make_unique<btBoxShape>(metres(size.cwiseMax(kTouching) / 2));
  shape->setMargin(std::min(shape->getMargin(), kMargin));
  return shape;
}

std::unique_ptr<btCollisionShape> shape_of(const PartShape& part) {
  const Vec3 size = part.size.array() - 2 * std::min(kClearance, part.size.minCoeff() / 100);
  if (part.corners.empty()) return box_shape(size);
  // A hull's margin lies outside its points, so they are drawn in to keep neighbours apart.
  const double margin = std::min(kMargin, part.size.minCoeff() / kMetre / 10);
  const Vec3 shrink = (size.array() - 2 * margin * kMetre) / part.size.array();
  auto shape = std::make_unique<btConvexHullShape>();
  shape->setMargin(margin);
  for (const Vec3& corner : part.corners)
    shape->addPoint(metres(corner.cwiseProduct(shrink)), false);
  shape->recalcLocalAabb();
  return shape;
}

struct Body {
  Body(std::unique_ptr<btCollisionShape> form, const Vec3& place, double mass = 0)
      : shape(std::move(form)), rigid(mass, nullptr, shape.get(), inertia_of(*shape, mass)) {
    rigid.setCenterOfMassTransform(btTransform(btMatrix3x3::getIdentity(), metres(place)));
    rigid.setFriction(kFriction);
  }

  static btVector3 inertia_of(const btCollisionShape& shape, double mass) {
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    return inertia;
  }
  [[nodiscard]] Vec3 place() const { return units(rigid.getCenterOfMassPosition()); }
  [[nodiscard]] Box bounds() const {
    btVector3 min;
    btVector3 max;
    rigid.getAabb(min, max);
    return {units(min), units(max)};
  }

  std::unique_ptr<btCollisionShape> shape;
  btRigidBody rigid;
};

struct Part : Body {
  explicit Part(const PartLaunch& launch)
      : Body(shape_of(launch.collider), launch.shape.anchor, (launch.shape.size / kMetre).prod()),
        ground(launch.ground),
        stride(launch.collider.size.minCoeff() / 5),
        was_at(launch.shape.anchor) {}

  double ground;
  double stride;  // The furthest that it should go in one step.
  Vec3 was_at;
  int crossings = 0;
  double still_for = 0;  // s
};

class BulletWorld final : public RigidWorld {
 public:
  explicit BulletWorld(const World& world)
      : level_(world.setup().level),
        gravity_(world.settings().gravity),
        kill_z_(world.kill_z()),
        substeps_(static_cast<int>(std::ceil(kLeastStepRate / world.settings().tick_rate))),
        dt_(world.clock().dt() / substeps_),
        ground_(std::make_unique<LevelShape>(level_), Vec3::Zero()) {
    bullet_.world.setGravity(metres({0, 0, -gravity_}));
    // Overlap is undone without giving speed, which would be energy from nowhere.
    bullet_.world.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
    if (!level_->bounds().empty()) bullet_.world.addRigidBody(&ground_.rigid);
  }

  void set_solid(SolidId id, const Solid& solid) override {
    if (const auto old = solids_.find(id); old != solids_.end()) {
      remove(old->second);
      solids_.erase(old);
    }
    if (!solid.present) return;
    const auto added =
        solid.mesh ? solids_.try_emplace(id, std::make_unique<LevelShape>(solid.mesh), Vec3::Zero())
                   : solids_.try_emplace(id, box_shape(solid.box.size()), solid.box.centre());
    btRigidBody& rigid = added.first->second.rigid;
    bullet_.world.addRigidBody(&rigid);
    if (solid.mesh) {
      rigid.setFriction(kFrameFriction);
      return;
    }
    // A box that closes on a part leaves it be, instead of throwing it out.
    for (Part& part : parts_) {
      if (!part.bounds().touches(solid.box.grown(-kMargin * kMetre))) continue;
      part.rigid.setIgnoreCollisionCheck(&rigid, true);
    }
  }

  void add_part(const PartLaunch& launch) override {
    btRigidBody& rigid = parts_.emplace_back(launch).rigid;
    rigid.setLinearVelocity(metres(launch.velocity));
    rigid.setAngularVelocity(vector_of(launch.spin));
    rigid.setDamping(0, kSpinDamping);
    rigid.setSleepingThresholds(kStill, kStill);
    // Past what splitting steps can do, it is swept as a ball, so that it cannot skip a triangle.
    const double radius = parts_.back().stride / kMetre;
    rigid.setCcdMotionThreshold(2 * radius);
    rigid.setCcdSweptSphereRadius(radius);
    bullet_.world.addRigidBody(&rigid);
  }

  void step() override {
    for (int substep = 0; substep < substeps_; ++substep) {
      const int splits = splits_needed();
      for (int split = 0; split < splits; ++split) {
        bullet_.world.stepSimulation(dt_ / splits, 0);
        for (Part& part : parts_) {
          if (part.rigid.isActive()) watch(part, dt_ / splits);
        }
      }
    }
  }

  [[nodiscard]] PartState state(std::size_t index) const override {
    const Part& part = parts_[index];
    const btRigidBody& rigid = part.rigid;
    const btQuaternion turn = rigid.getOrientation();
    const btVector3 spin = rigid.getAngularVelocity() * rigid.getWorldTransform().getBasis();
    const double speed = units(rigid.getLinearVelocity()).norm();
    const double height = part.place().z() - part.ground;
    return {.position = part.place(),
            .rotation = {turn.w(), turn.x(), turn.y(), turn.z()},
            .speed = speed,
            .energy = rigid.getMass() * (speed * speed / 2 + gravity_ * height) +
                      kMetre * kMetre * spin.dot(rigid.getLocalInertia() * spin) / 2,
            .crossings = part.crossings};
  }

 private:
  /// Into how many pieces to cut the next step; 0 if every part is at rest.
  [[nodiscard]] int splits_needed() const {
    double most = 0;
    for (const Part& part : parts_) {
      if (!part.rigid.isActive()) continue;
      const double way = units(part.rigid.getLinearVelocity()).norm() * dt_;
      most = std::max(most, std::floor(way / part.stride) + 1);
    }
    return static_cast<int>(std::min(most, kMostSplits));
  }

  void remove(Body& solid) {
    const Box reach = solid.bounds().grown(1);
    for (Part& part : parts_) {
      part.rigid.setIgnoreCollisionCheck(&solid.rigid, false);
      if (!part.bounds().touches(reach)) continue;
      part.rigid.activate();
      part.still_for = 0;
    }
    bullet_.world.removeRigidBody(&solid.rigid);
  }

  void watch(Part& part, double dt) const {
    btRigidBody& rigid = part.rigid;
    const Vec3 place = part.place();
    if (level_->blocks(std::exchange(part.was_at, place), place)) ++part.crossings;
    if (place.z() < kill_z_) {
      rigid.forceActivationState(DISABLE_SIMULATION);
      rigid.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
      rigid.setLinearVelocity({0, 0, 0});
      rigid.setAngularVelocity({0, 0, 0});
    }
    // Bullet's own wait is a global of two seconds, so a part that has kept still is hurried on.
    part.still_for = rigid.getDeactivationTime() > 0 ? part.still_for + dt : 0;
    if (part.still_for >= kStillFor) rigid.setDeactivationTime(2 * gDeactivationTime);
  }

  std::shared_ptr<const Level> level_;
  double gravity_, kill_z_;
  int substeps_;
  double dt_;
  Body ground_;
  std::map<SolidId, Body> solids_;
  std::deque<Part> parts_;
  Bullet bullet_;  // Last, so that it goes before the bodies that it points to.
};

}  // namespace

std::unique_ptr<RigidWorld> make_rigid_world(const World& world) {
  return std::make_unique<BulletWorld>(world);
}

}  // namespace tickproof
