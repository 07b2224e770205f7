#include "sim/analysis/aim/shot_maker.hpp"

#include <fmt/core.h>

#include "sim/base/random.hpp"
#include "sim/geometry/sight.hpp"

namespace tickproof::aim {
namespace {

constexpr int kMostShots = 100'000'000;
constexpr int kTries = 100'000;        // for one shot
constexpr int kTriesOnOneTarget = 64;  // So that a cornered target is chosen nearly as often.
constexpr double kFloorSearch = 6;     // eye heights above and below a target

/// A target and the others that are there with it.
struct Mark {
  double frame = 0;
  const TargetTable::Frame* company = nullptr;
  const Target* target = nullptr;
};

/// In order of frame and name, so that the order of the table's rows does not matter.
std::vector<Mark> marks_in(const TargetTable& targets) {
  if (targets.names().empty())
    throw InputError("to be shot at, the targets need at least one row and a 'name' column");
  std::vector<Mark> marks;
  for (const auto& [number, frame] : targets.frames()) {
    for (const std::uint32_t index : frame.by_rank)
      marks.push_back({.frame = number, .company = &frame, .target = &frame.targets[index]});
  }
  if (marks.empty()) throw InputError("there is no living target to shoot at");
  return marks;
}

class ShotMaker {
 public:
  ShotMaker(const Scenery& scenery, const TargetTable& targets, const ShotRecipe& recipe)
      : scenery_(scenery),
        recipe_(recipe),
        marks_(marks_in(targets)),
        reach_(targets.widest_reach()),
        sight_(scenery) {}

  /// A mark, and an eye from which to shoot at it.
  std::pair<Mark, Vec3> place(Random& random) {
    Mark mark;
    for (int attempt = 0; attempt < kTries; ++attempt) {
      if (attempt % kTriesOnOneTarget == 0) mark = marks_[random.below(marks_.size())];
      const std::optional<Vec3> eye = stand_near(*mark.target, random);
      if (eye && suits(*eye, mark)) return {mark, *eye};
    }
    throw InputError(fmt::format(
        "found nowhere to stand {:g} to {:g} units from a target{}; check 'distance', and that "
        "the level and the targets have the same axes and scale",
        recipe_.distance.x(), recipe_.distance.y(), recipe_.visible ? " and see it" : ""));
  }

 private:
  std::optional<Vec3> stand_near(const Target& target, Random& random) const {
    const double distance = random.uniform(recipe_.distance.x(), recipe_.distance.y());
    const Vec2 ground = flat(target.centre) + distance * heading(random.uniform(0, 360));
    const double feet = target.centre.z() - target.size.z() / 2;
    const double search = kFloorSearch * recipe_.eye;
    // From a random height, so that each storey has its chance.
    const Vec3 top = with_z(ground, target.centre.z() + random.uniform(0, search));
    const Vec3 bottom = with_z(ground, feet - search);
    const std::optional<TriangleHit> floor = scenery_.level().cast(top, bottom);
    if (!floor) {
      if (has_floor(target)) return std::nullopt;
      return with_z(ground, feet + recipe_.eye);
    }
    const Vec3 normal = scenery_.level().triangles()[floor->triangle].normal();
    const Vec3 spot = top + floor->fraction * (bottom - top);
    const Vec3 up(0, 0, recipe_.eye);
    const bool is_steep = flat(normal).norm() > std::abs(normal.z());
    if (is_steep || scenery_.blocks(spot + up / 100, spot + up * 1.25)) return std::nullopt;
    return spot + up;
  }

  [[nodiscard]] bool has_floor(const Target& target) const {
    const Box& bounds = scenery_.level().bounds();
    return !bounds.empty() && bounds.min.z() < target.centre.z() &&
           scenery_.blocks(target.centre, with_z(flat(target.centre), bounds.min.z() - 1));
  }

  bool suits(const Vec3& eye, const Mark& mark) {
    const double distance = (mark.target->centre - eye).norm();
    if (distance < recipe_.distance.x() || distance > recipe_.distance.y()) return false;
    const auto [first, end] = mark.company->window(Box{eye, eye}.grown(reach_));
    for (const Target& other : std::span(mark.company->targets).subspan(first, end - first)) {
      if (Box::around(other.centre, other.size).contains(eye)) return false;
    }
    if (!recipe_.visible) return true;
    sight_.look_from(eye);
    const View view(eye, yaw_of(flat(mark.target->centre - eye)), 0);
    return first_visible(*mark.target, view, Rule().inset,
                         [&](const Vec3& point) { return sight_.hides(point); })
        .has_value();
  }

  const Scenery& scenery_;
  const ShotRecipe& recipe_;
  std::vector<Mark> marks_;
  double reach_;
  Sight sight_;
};

}  // namespace

void ShotRecipe::declare(Fields& fields) {
  fields.add("n", n, "", "How many shots.").between(1, kMostShots);
  fields.add("error", error, "deg", "The standard deviations of the errors in yaw and pitch.")
      .between(0, 180);
  fields.add("seed", seed, "", "Picks the shots.").between(-0x1p63, 0x1p63);
  fields.add("distance", distance, "units", "The least and most from the eye to the target.")
      .between(0, limits::kCoordinate);
  fields.add("eye", eye, "units", "The eye's height above the floor.").above(0).at_most(1e6);
  fields.add("visible", visible, "", "Whether to shoot only at targets that are in sight.");
}

void ShotRecipe::validate() const {
  require(distance.x() < distance.y(), "distance", "must be [least, most], with room between");
}

MadeShots make_shots(const Scenery& scenery, const TargetTable& targets, const ShotRecipe& recipe,
                     const Progress& progress) {
  ShotMaker maker(scenery, targets, recipe);
  MadeShots made;
  const auto count = static_cast<std::size_t>(recipe.n);
  for (std::size_t shot = 0; shot < count; ++shot) {
    if (progress) progress(shot, count);
    Random random(recipe.seed, std::to_string(shot));
    const auto [mark, eye] = maker.place(random);
    const Vec3 offset = mark.target->centre - eye;
    made.x.push_back(eye.x());
    made.y.push_back(eye.y());
    made.z.push_back(eye.z());
    made.yaw.push_back(wrap_degrees(yaw_of(flat(offset)) + recipe.error.x() * random.normal()));
    const double pitch = atan2_degrees(offset.z(), flat(offset).norm());
    made.pitch.push_back(std::clamp(pitch + recipe.error.y() * random.normal(), -90.0, 90.0));
    if (targets.has_frames()) made.frame.push_back(mark.frame);
    made.intended.push_back(mark.target->rank);
  }
  return made;
}

}  // namespace tickproof::aim
