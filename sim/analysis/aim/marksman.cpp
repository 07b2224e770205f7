#include "sim/analysis/aim/marksman.hpp"

#include <atomic>
#include <bit>
#include <numeric>

#include "sim/analysis/aim/sieve.hpp"
#include "sim/mechanics/aim/doom.hpp"
#include "sim/run/parallel.hpp"

namespace tickproof::aim {

std::vector<std::uint32_t> neighbours_together(const ShotTable& shots) {
  if (shots.size() == 0) return {};
  const auto [left, right] = std::ranges::minmax(shots.x);
  const auto [bottom, top] = std::ranges::minmax(shots.y);
  // About one cell for each shot, counted along a Z-order curve.
  const int bits = std::min(8, static_cast<int>(std::bit_width(shots.size())) / 2);
  const double scale = ((1 << bits) - 1) / (std::max(right - left, top - bottom) + 1);
  const auto spread_bits = [&](double offset) {
    auto cell = static_cast<std::uint32_t>(offset * scale);
    cell = (cell | cell << 4U) & 0x0f0fU;
    cell = (cell | cell << 2U) & 0x3333U;
    return (cell | cell << 1U) & 0x5555U;
  };
  std::vector<std::uint32_t> cells(shots.size());
  std::vector<std::uint32_t> starts((std::size_t{1} << (2 * bits)) + 1);
  for (std::size_t shot = 0; shot < shots.size(); ++shot) {
    cells[shot] = spread_bits(shots.x[shot] - left) << 1U | spread_bits(shots.y[shot] - bottom);
    ++starts[cells[shot] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(shots.size());
  for (std::uint32_t shot = 0; shot < shots.size(); ++shot) order[starts[cells[shot]]++] = shot;
  return order;
}

// Each step is done for a run of shots before the next, so that the CPU can overlap them.
void Marksman::scan_from(std::size_t first_turn) {
  constexpr std::size_t kRun = 32;
  const ShotTable& shots = gallery_.shots;
  scanned_from_ = first_turn;
  const auto run =
      std::span(gallery_.order).subspan(first_turn, std::min(kRun, shots.size() - first_turn));
  for (const std::uint32_t shot : run) {
    for (const auto* column : {&shots.yaw, &shots.pitch, &shots.x, &shots.y, &shots.z})
      __builtin_prefetch(&(*column)[shot]);
  }
  scans_.clear();
  for (const std::uint32_t shot : run) scans_.emplace_back(gallery_, shot);
  for (Scan& scan : scans_)
    std::tie(scan.first, scan.end) = scan.frame->window(cone_.bounds(scan.view));
  passed_.clear();
  for (Scan& scan : scans_) {
    const Sieve sieve(scan.view, cone_);
    scan.first_group = passed_.size();
    for (std::size_t first = scan.first; first < scan.end; first += Sieve::kGroup) {
      passed_.push_back(sieve.passed(*scan.frame, first, scan.end));
    }
  }
}

std::size_t Marksman::take(std::size_t turn) {
  if (turn < scanned_from_ || turn >= scanned_from_ + scans_.size()) scan_from(turn);
  const Scan& scan = scans_[turn - scanned_from_];
  const std::size_t shot = gallery_.order[turn];
  const ShotTable& shots = gallery_.shots;
  view_ = scan.view;
  frame_ = scan.frame;
  shooter_ = shots.shooter.empty() ? kNone : shots.shooter[shot];
  sight_.look_from(view_.eye);
  team_ = shots.team.empty() ? kNone : shots.team[shot];
  candidates_.clear();
  std::size_t group = scan.first_group;
  for (std::size_t first = scan.first; first < scan.end; first += Sieve::kGroup) {
    for (std::uint32_t bits = passed_[group++]; bits != 0; bits &= bits - 1) {
      const Target& target =
          frame_->targets[first + static_cast<std::size_t>(std::countr_zero(bits))];
      if (is_foe(target)) consider(target, view_, cone_, rule_.select, candidates_);
    }
  }
  return shot;
}

std::optional<Lock> Marksman::lock() {
  if (rule_.mode == Mode::doom) return doom_lock(rule_.range);
  return choose(candidates_, view_, rule_.inset, sight_);
}

std::optional<Lock> Marksman::doom_lock(double range) {
  const Fans fans(view_, range);
  const Box near = fans.bounds().grown(gallery_.targets.widest_reach());
  const auto [first, end] = frame_->window(near);
  std::vector<Target> foes;
  for (const Target& target : std::span(frame_->targets).subspan(first, end - first)) {
    if (is_foe(target) && near.contains(target.centre)) foes.push_back(target);
  }
  std::optional<Lock> lock = fans.lock(foes, gallery_.scenery);
  if (lock) lock->target = target_ranked(lock->target->rank);
  return lock;
}

std::optional<Lock> Marksman::first_visible(const Target& target) {
  return aim::first_visible(target, view_, rule_.inset, sight_);
}

const Target* Marksman::target_ranked(std::uint32_t rank) const {
  return rank == shooter_ ? nullptr : frame_->ranked(rank);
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
  constexpr std::size_t kBatch = 1024;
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
                for (std::size_t turn = first; turn < end; ++turn) {
                  const std::size_t shot = marksman.take(turn);
                  if (const std::optional<Lock> lock = marksman.lock()) {
                    locks.target[shot] = lock->target->id;
                    locks.point[shot] = lock->point;
                  }
                }
              });
  return locks;
}

}  // namespace tickproof::aim
