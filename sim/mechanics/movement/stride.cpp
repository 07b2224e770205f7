#include "sim/mechanics/movement/stride.hpp"

#include <algorithm>

namespace tickproof {
namespace {

constexpr double kLongestPiece = 8;   // units; under any stair's tread
constexpr int kMostContacts = 6;      // In one slide. Past that the rest of the move is dropped.
constexpr double kNegligible = 1e-9;  // units

Vec3 up(double height) { return {0, 0, height}; }

/// How a floor's height changes along x and y.
Vec2 gradient_of(const Vec3& normal) { return -flat(normal) / normal.z(); }

}  // namespace

bool Stride::is_floor(const Vec3& normal) const {
  constexpr double kRounding = 1e-12;  // So that a slope of exactly max_slope is a floor.
  return normal.z() >= gait_.least_floor_normal - kRounding;
}

void Stride::go(const Vec2& way, double rise) {
  const double pieces = std::max(1.0, std::ceil(way.norm() / kLongestPiece));
  const Vec2 piece = way / pieces;
  for (auto left = static_cast<std::int64_t>(pieces); left > 0; --left) {
    if (ground) {
      walk(piece);
    } else {
      fly(piece, landed || hit_ceiling ? 0 : rise / pieces);
    }
  }
}

void Stride::walk(const Vec2& way) {
  const Slide slid = slide(position, way);
  if (const std::optional<Fall> stepped = slid.wall ? step_over(way, slid) : std::nullopt) {
    position = stepped->end;
    ground = stepped->ground;
    return;
  }
  if (!wall) wall = slid.wall;
  const double climbed = slid.end.z() - position.z();
  position = slid.end;
  follow_ground(way.norm(), climbed);
}

// Rising before moving on, and moving on before falling, lets a jump make any ledge that it
// reaches.
void Stride::fly(const Vec2& way, double rise) {
  if (rise > 0) {
    const std::optional<Collision> ceiling = collider_.sweep(world_, position, up(rise));
    position.z() += rise * (ceiling ? ceiling->fraction : 1);
    hit_ceiling = ceiling.has_value();
  }
  const Slide slid = slide(position, way);
  position = slid.end;
  if (!wall) wall = slid.wall;
  if (rise >= 0) return;
  const Fall fallen = fall(position, -rise);
  position = fallen.end;
  ground = fallen.ground;
  landed = ground.has_value();
}

// Floors bend the way up or down and leave its length over the ground alone. Anything steeper is an
// upright wall, so that pushing against it never climbs it.
Stride::Slide Stride::slide(Vec3 from, const Vec2& way) {
  Slide result;
  Vec2 rest = way;
  Vec2 gradient = Vec2::Zero();
  std::optional<Vec2> last_wall;
  for (int contacts = 0; contacts < kMostContacts && rest.norm() > kNegligible; ++contacts) {
    const Vec3 move = with_z(rest, gradient.dot(rest));
    const std::optional<Collision> hit = collider_.sweep(world_, from, move);
    from += (hit ? hit->fraction : 1) * move;
    if (!hit) break;
    rest *= 1 - hit->fraction;
    if (is_floor(hit->normal)) {
      gradient = gradient_of(hit->normal);
      continue;
    }
    if (!result.wall) result.wall = hit;
    const Vec2 out = (flat(hit->normal) + hit->normal.z() * gradient).normalized();
    rest -= out * out.dot(rest);
    const bool in_a_corner = last_wall && last_wall->dot(rest) < -kNegligible;
    if (in_a_corner || rest.dot(way) <= 0) break;
    last_wall = out;
  }
  result.end = from;
  return result;
}

std::optional<Stride::Fall> Stride::step_over(const Vec2& way, const Slide& blocked) {
  // kTouching, so that a step of exactly step_height is climbed whatever the rounding.
  const double lift = gait_.step_height + kTouching / 2;
  const std::optional<Collision> ceiling = collider_.sweep(world_, position, up(lift));
  const Vec3 raised = position + up(lift * (ceiling ? ceiling->fraction : 1));
  const Vec3 over = slide(raised, way).end;
  if (flat(over - blocked.end).dot(way) <= kTouching * way.norm()) return std::nullopt;
  const double depth = over.z() - position.z() + lift;
  const std::optional<Collision> tread = collider_.sweep(world_, over, up(-depth));
  if (!tread || !is_floor(tread->normal)) return std::nullopt;
  return Fall{.end = over - up(depth * tread->fraction), .ground = tread->obstacle};
}

void Stride::follow_ground(double run, double climbed) {
  const double cosine = gait_.least_floor_normal;
  const double steepest_descent = run * std::sqrt(1 - cosine * cosine) / cosine;
  const double allowed = std::max(climbed, 0.0) + 2 * kTouching;
  const double depth = allowed + std::max(gait_.step_height, steepest_descent);
  const std::optional<Collision> below = collider_.sweep(world_, position, up(-depth));
  ground.reset();
  if (!below) return;
  const double drop = depth * below->fraction;
  if (!is_floor(below->normal)) {
    // The foot of a steep slope, or a crevice, may still hold it.
    if (drop > kTouching) return;
    const Fall slipped = fall(position, 1);
    if (slipped.end.z() >= position.z() - kTouching) ground = slipped.ground;
    return;
  }
  if (drop > allowed + gait_.step_height &&
      drop > allowed + run * gradient_of(below->normal).norm()) {
    return;
  }
  position.z() -= drop;
  ground = below->obstacle;
}

void Stride::find_ground(double depth) {
  const std::optional<Collision> below = collider_.sweep(world_, position, up(-depth));
  if (below && is_floor(below->normal)) ground = below->obstacle;
}

// Slides down whatever is too steep to stand on, and along the crease where two such things meet.
Stride::Fall Stride::fall(Vec3 from, double depth) {
  Vec3 move = up(-depth);
  std::optional<Vec3> last_slope;
  for (int contacts = 1;; ++contacts) {
    const std::optional<Collision> hit = collider_.sweep(world_, from, move);
    from += (hit ? hit->fraction : 1) * move;
    if (!hit) return {.end = from};
    depth *= 1 - hit->fraction;
    move = up(-depth) + hit->normal * (hit->normal.z() * depth);
    if (last_slope && last_slope->dot(move) < 0) {
      const Vec3 crease = cross(*last_slope, hit->normal).normalized();
      move = crease * (-depth * crease.z());
    }
    const bool wedged = contacts == kMostContacts || -move.z() <= depth * kTouching;
    if (is_floor(hit->normal) || wedged) return {.end = from, .ground = hit->obstacle};
    last_slope = hit->normal;
  }
}

}  // namespace tickproof
