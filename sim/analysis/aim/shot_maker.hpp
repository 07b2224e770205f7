// Shots for a cone study where there is no recorded play.
#pragma once

#include "sim/analysis/aim/shots.hpp"
#include "sim/base/progress.hpp"
#include "sim/geometry/scenery.hpp"

namespace tickproof::aim {

struct ShotRecipe : Params {
  int n = 10'000;
  Vec2 error{4, 4};
  std::int64_t seed = 1;
  Vec2 distance{96, 1024};
  double eye = 41;
  bool visible = true;

  void declare(Fields& fields) override;
  void validate() const override;
};

struct MadeShots {
  std::vector<double> x, y, z, yaw, pitch;
  std::vector<double> frame;           ///< Empty if the targets have none.
  std::vector<std::int64_t> intended;  ///< Positions in the targets' `names`.
};

/// Each shot picks a target, stands on the floor somewhere around it, aims at its centre and misses
/// by a normally distributed angle. Where it stands depends on neither `n` nor `error`.
MadeShots make_shots(const Scenery& scenery, const TargetTable& targets, const ShotRecipe& recipe,
                     const Progress& progress = {});

}  // namespace tickproof::aim
