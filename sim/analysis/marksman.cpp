#include "sim/analysis/marksman.hpp"

#include <atomic>

#include "sim/run/parallel.hpp"

namespace tickproof::aim {

void Marksman::take(std::size_t shot) {
  const ShotTable& shots = gallery_.shots;
  view_ = shots.view(shot);
  frame_ = &gallery_.targets.frame(shots.frame.empty() ? 0 : shots.frame[shot]);
  shooter_ = shots.shooter.empty() ? kNone : shots.shooter[shot];
  sight_.look_from(view_.eye);
  scan(shots.team.empty() ? kNone : shots.team[shot]);
}

void Marksman::scan(std::uint32_t team) {
  // A generous test from above, without branches, leaves the rule only a few targets to judge.
  const Box bounds = cone_.bounds(view_);
  const auto [first, end] = frame_->window(bounds);
  const double spread = cone_.width.half().cos > 0 ? cone_.width.half().sin : 1;
  const double half_width = cone_.range * spread * (1 + 1e-9) + 1e-3;
  const double middle_y = bounds.centre().y();
  const double half_y = bounds.size().y() / 2 + 1e-3;
  near_.resize(std::max(near_.size(), end - first));
  std::size_t count = 0;
  for (std::size_t i = first; i < end; ++i) {
    const double aside = (frame_->y[i] - view_.eye.y()) * view_.yaw.cos -
                         (frame_->x[i] - view_.eye.x()) * view_.yaw.sin;
    near_[count] = static_cast<std::uint32_t>(i);
    count += std::max(std::abs(aside) - half_width, std::abs(frame_->y[i] - middle_y) - half_y) <= 0
                 ? 1
                 : 0;
  }
  candidates_.clear();
  for (const std::uint32_t index : std::span(near_).first(count)) {
    const Target& target = frame_->targets[index];
    const bool is_ally = team != kNone && gallery_.targets.team_of(target) == team;
    if (target.rank != shooter_ && !is_ally)
      consider(target, view_, cone_, rule_.select, candidates_);
  }
}

std::optional<Lock> Marksman::lock() {
  return choose(candidates_, view_, rule_.inset,
                [&](const Vec3& point) { return sight_.hides(point); });
}

std::optional<Lock> Marksman::first_visible(const Target& target) {
  return aim::first_visible(target, view_, rule_.inset,
                            [&](const Vec3& point) { return sight_.hides(point); });
}

const Target* Marksman::target_ranked(std::uint32_t rank) const {
  const auto found = std::ranges::lower_bound(
      frame_->by_rank, rank, {}, [&](std::uint32_t i) { return frame_->targets[i].rank; });
  if (found == frame_->by_rank.end() || frame_->targets[*found].rank != rank || rank == shooter_)
    return nullptr;
  return &frame_->targets[*found];
}

std::optional<double> Marksman::distance_to_hit(const Target& wanted,
                                                const std::optional<Lock>& lock) {
  ShotLine line(view_.eye, shot_direction(view_, lock), rule_.range);
  line.offer(wanted);
  if (line.target() == nullptr || sight_.hides(line.end())) return std::nullopt;
  const Box near = Box::spanning(view_.eye, line.end()).grown(gallery_.targets.widest_reach() + 1);
  const auto [first, end] = frame_->window(near);
  for (const Target& target : std::span(frame_->targets).subspan(first, end - first)) {
    if (target.rank != shooter_ && near.contains(target.centre)) line.offer(target);
  }
  return line.target() == &wanted ? std::optional(line.distance()) : std::nullopt;
}

void for_batches(std::size_t shots, std::size_t workers, const Progress& progress,
                 const std::function<void(std::size_t, std::size_t, std::size_t)>& work) {
  constexpr std::size_t kBatch = 256;
  std::atomic<std::size_t> done = 0;
  parallel_for((shots + kBatch - 1) / kBatch, workers, [&](std::size_t batch, std::size_t worker) {
    const std::size_t end = std::min(shots, (batch + 1) * kBatch);
    work(batch * kBatch, end, worker);
    if (progress) progress(done += end - batch * kBatch, shots);
  });
}

Locks query(const Gallery& gallery, const Rule& rule, std::size_t workers,
            const Progress& progress) {
  const std::size_t shots = gallery.shots.size();
  Locks locks{.target = std::vector<std::int64_t>(shots, -1),
              .point = std::vector<std::int64_t>(shots, -1)};
  for_batches(shots, workers, progress,
              [&](std::size_t first, std::size_t end, std::size_t /*worker*/) {
                Marksman marksman(gallery, rule);
                for (std::size_t shot = first; shot < end; ++shot) {
                  marksman.take(shot);
                  if (const std::optional<Lock> lock = marksman.lock()) {
                    locks.target[shot] = lock->target->id;
                    locks.point[shot] = lock->point;
                  }
                }
              });
  return locks;
}

}  // namespace tickproof::aim
