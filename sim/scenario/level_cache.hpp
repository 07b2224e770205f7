#pragma once

#include <list>
#include <mutex>

#include "sim/geometry/level.hpp"
#include "sim/geometry/level_params.hpp"

namespace tickproof {

/// The meshes that scenarios loaded most recently, so that those of a suite load each level once.
/// It assumes that no file changes while it lives. Safe from any thread.
class LevelCache {
 public:
  /// Each leaves `assets` as if the files had been loaded through it.
  std::shared_ptr<const Level> level(const LevelParams& params, Assets& assets);
  std::shared_ptr<const Model> model(const MeshParams& params, Assets& assets);

 private:
  using Loaded = std::shared_ptr<const void>;
  struct Entry {
    std::string key;
    std::mutex loading;
    Loaded loaded;
    Assets assets;
  };

  std::shared_ptr<Entry> entry_for(const std::string& key);
  Loaded fetch(std::string_view kind, const MeshParams& params, Assets& assets,
               const std::function<Loaded(Assets&)>& load);

  std::mutex listing_;
  std::list<std::shared_ptr<Entry>> entries_;  // The most recently used first.
};

}  // namespace tickproof
