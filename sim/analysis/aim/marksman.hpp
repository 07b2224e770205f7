#pragma once

#include "sim/analysis/aim/shots.hpp"
#include "sim/base/progress.hpp"
#include "sim/geometry/sight.hpp"

namespace tickproof::aim {

/// The rows, ordered so that shots from one place come together: the same walls hide their
/// targets. The order changes no answer.
std::vector<std::uint32_t> neighbours_together(const ShotTable& shots);

/// All that a batch of shots is fired in.
struct Gallery {
  Scenery scenery;
  TargetTable targets;
  ShotTable shots;
  std::vector<std::uint32_t> order = neighbours_together(shots);
};

/// Applies the rule to the shots of a table, one at a time. One for each thread.
class Marksman {
 public:
  Marksman(const Gallery& gallery, const Rule& rule)
      : gallery_(gallery), rule_(rule), cone_(rule), sight_(gallery.scenery) {}

  /// Moves to the shot at that position in the gallery's order, scans for the targets in its cone,
  /// and returns its row. The rest answer for that shot.
  std::size_t take(std::size_t turn);

  [[nodiscard]] const View& view() const { return view_; }
  std::span<Candidate> candidates() { return candidates_; }
  [[nodiscard]] Mode mode() const { return rule_.mode; }
  std::optional<Lock> lock();
  /// By Doom's rule, with that range in place of the rule's.
  std::optional<Lock> doom_lock(double range);
  std::optional<Lock> first_visible(const Target& target);
  /// Null if it is not among this shot's living targets.
  [[nodiscard]] const Target* target_ranked(std::uint32_t rank) const;
  /// How far the shot flies to `wanted`, if that is the first thing that it hits.
  std::optional<double> distance_to_hit(const Target& wanted, const std::optional<Lock>& lock);

 private:
  /// One shot, with the run of its frame's targets that may be in its cone.
  struct Scan {
    Scan(const Gallery& gallery, std::size_t shot)
        : view(gallery.shots.view(shot)),
          frame(&gallery.targets.frame(gallery.shots.frame.empty() ? 0
                                                                   : gallery.shots.frame[shot])) {}

    View view;
    const TargetTable::Frame* frame;
    std::size_t first = 0, end = 0;
    std::size_t first_group = 0;  // In passed_.
  };

  [[nodiscard]] bool is_foe(const Target& target) const {
    return target.rank != shooter_ && (team_ == kNone || gallery_.targets.team_of(target) != team_);
  }
  void scan_from(std::size_t first_turn);

  const Gallery& gallery_;
  const Rule& rule_;
  Cone cone_;
  Sight sight_;
  View view_{Vec3::Zero(), 0, 0};
  const TargetTable::Frame* frame_ = nullptr;
  std::uint32_t shooter_ = kNone;
  std::uint32_t team_ = kNone;
  std::size_t scanned_from_ = 0;
  std::vector<Scan> scans_;
  std::vector<std::uint32_t> passed_;  // The Sieve's bits, for each scan's groups of targets.
  std::vector<Candidate> candidates_;
};

/// Calls `work(first, end, worker)` for batches that cover the shots.
void for_batches(std::size_t shots, std::size_t workers, const Progress& progress,
                 const std::function<void(std::size_t, std::size_t, std::size_t)>& work);

struct Locks {
  std::vector<std::int64_t> target;  ///< The row in the targets, or -1.
  std::vector<std::int64_t> point;   ///< 0 to 5 (in doom mode, the fan: 0 to 2), or -1.
};

Locks query(const Gallery& gallery, const Rule& rule, std::size_t workers,
            const Progress& progress = {});

}  // namespace tickproof::aim
