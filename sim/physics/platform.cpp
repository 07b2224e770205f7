// Bullet's results depend on how it was compiled, and on the C library's sin, cos and pow, which
// glibc picks to suit the CPU. The fingerprint tries both. It must use none of our debris code: a
// change there would look like another machine, and be let through.
#include <cmath>
#include <deque>

#include "sim/physics/bullet.hpp"
#include "sim/physics/debris.hpp"

namespace tickproof {
namespace {

void add_library_maths(Digest& digest) {
  constexpr int kSamples = 20'000;  // Two variants differ in about one result of a thousand.
  Random random;
  for (int sample = 0; sample < kSamples; ++sample) {
    const double x = random.uniform();
    digest.add(std::sin(x)).add(std::cos(x)).add(std::pow(x, 0.3)).add(std::atan2(x, 0.3));
  }
}

void add_tumbling_boxes(Digest& digest) {
  btBoxShape floor_shape({8, 8, 1});
  btBoxShape shape({0.5, 0.3, 0.2});
  std::deque<btRigidBody> bodies;
  Bullet bullet;
  bullet.world.setGravity({0, 0, -10});
  bullet.world.addRigidBody(&bodies.emplace_back(0, nullptr, &floor_shape));
  for (const double height : {1.6, 2.7}) {
    btRigidBody& body = bodies.emplace_back(1, nullptr, &shape, btVector3(0.04, 0.1, 0.11));
    body.translate({0.1 * height, 0, height});
    body.setAngularVelocity({1, height, 3});
    bullet.world.addRigidBody(&body);
  }
  for (int step = 0; step < 60; ++step) bullet.world.stepSimulation(1.0 / 60, 0);
  for (const btRigidBody& body : bodies) {
    const btVector3& place = body.getCenterOfMassPosition();
    digest.add(place.x()).add(place.y()).add(place.z());
  }
}

std::string fingerprint() {
  Digest digest;
  add_library_maths(digest);
  add_tumbling_boxes(digest);
  return "bullet-" + std::to_string(btGetVersion()) + "-" + digest.hex();
}

}  // namespace

std::string physics_platform() {
  static const std::string once = fingerprint();
  return once;
}

}  // namespace tickproof
