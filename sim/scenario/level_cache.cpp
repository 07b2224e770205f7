#include "sim/scenario/level_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace tickproof {

std::shared_ptr<const Level> LevelCache::level(const LevelParams& params, Assets& assets) {
  const auto load = [&](Assets& from) {
    return std::make_shared<const Level>(load_triangles(params, from));
  };
  if (params.mesh.empty()) return load(assets);  // Boxes cost less than a mesh's place here.
  return std::static_pointer_cast<const Level>(fetch("level", params, assets, load));
}

std::shared_ptr<const Model> LevelCache::model(const MeshParams& params, Assets& assets) {
  return std::static_pointer_cast<const Model>(fetch("model", params, assets, [&](Assets& from) {
    return std::make_shared<const Model>(load_model(params, from));
  }));
}

std::shared_ptr<LevelCache::Entry> LevelCache::entry_for(const std::string& key) {
  constexpr std::size_t kKept = 8;  // Bounds the memory of a suite with very many levels.
  const std::scoped_lock lock(listing_);
  const auto known = std::ranges::find(entries_, key, &Entry::key);
  if (known != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, known);
  } else {
    entries_.emplace_front(std::make_shared<Entry>())->key = key;
    if (entries_.size() > kKept) entries_.pop_back();
  }
  return entries_.front();
}

LevelCache::Loaded LevelCache::fetch(std::string_view kind, const MeshParams& params,
                                     Assets& assets, const std::function<Loaded(Assets&)>& load) {
  // The file itself is not resolved: a glTF's buffers lie beside the link that names it.
  const std::filesystem::path file = std::filesystem::absolute(params.mesh.resolved);
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::canonical(file.parent_path(), error);
  if (error) return load(assets);  // Which says what is wrong with the path.
  const std::shared_ptr<Entry> entry =
      entry_for(fmt::format("{} {} {}", kind, folder.string(), write_params(params).text()));
  {
    const std::scoped_lock lock(entry->loading);
    if (!entry->loaded) entry->loaded = load(entry->assets = Assets());
  }
  assets.include(entry->assets);
  return entry->loaded;
}

}  // namespace tickproof
