#include "sim/mechanics/cinema/keyframes.hpp"

#include <algorithm>

#include "sim/base/angles.hpp"

namespace tickproof {

void Keyframe::declare(Fields& fields) {
  fields.add("percent", percent, "%", "How far into the scene it gets there.").between(0, 100);
  fields.add("position", position, "units", "Default: where it was.").is(Geometry::point);
  fields.add("yaw", yaw, "deg", "Default: as it was.").is(Geometry::yaw);
  fields.add("pitch", pitch, "deg", "Default: as it was.").between(-90, 90);
  fields.add("cut", cut, "", "Jump there at that moment, instead of gliding.");
}

Pose Keyframe::applied_to(const Pose& pose) const {
  return {position.value_or(pose.position), wrap_degrees(yaw.value_or(pose.yaw)),
          pitch.value_or(pose.pitch)};
}

void PoseTrack::add(double from, double time, const Keyframe& key) {
  const double sets_out = key.cut ? time : std::max(from, stops_.back().time);
  const Pose before = end();
  stops_.push_back({.time = sets_out, .pose = before});
  stops_.push_back({.time = time, .pose = key.applied_to(before), .is_cut = sets_out == time});
}

std::vector<PoseTrack::Stop>::const_iterator PoseTrack::first_after(double time) const {
  return std::ranges::upper_bound(stops_, time, {}, &Stop::time);
}

Pose PoseTrack::at(double time, double slack) const {
  const auto next = first_after(time + slack);
  if (next == stops_.end()) return end();
  const Stop& last = *std::prev(next);
  const double share = std::max((time - last.time) / (next->time - last.time), 0.0);
  const Pose& from = last.pose;
  const Pose& to = next->pose;
  return {from.position + share * (to.position - from.position),
          wrap_degrees(from.yaw + share * turn_between(from.yaw, to.yaw)),
          from.pitch + share * (to.pitch - from.pitch)};
}

bool PoseTrack::cuts_between(double from, double to) const {
  return std::any_of(first_after(from), first_after(to), [](auto& stop) { return stop.is_cut; });
}

}  // namespace tickproof
