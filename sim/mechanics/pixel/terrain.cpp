// `[terrain]`: gives a run its map, and records what becomes of it.
#include <fmt/core.h>

#include <mutex>
#include <numeric>

#include "sim/geometry/terrain_params.hpp"
#include "sim/mechanics/pixel/arena.hpp"
#include "sim/mechanics/pixel/family.hpp"
#include "sim/world/recording.hpp"

namespace tickproof::pixel {
namespace {

/// The map at tick 0, which runs share. It may depend on their seed, so the latest is kept.
class MapSource {
 public:
  explicit MapSource(Terrain canvas) : canvas_(std::move(canvas)) {}

  std::shared_ptr<const Terrain> map(const TerrainParams& params, std::int64_t run_seed) {
    const std::int64_t seed = params.generate ? params.generate->seed.value_or(run_seed) : 0;
    std::unique_lock lock(mutex_);
    if (latest_ && seed == seed_) return latest_;
    lock.unlock();
    auto drawn = std::make_shared<const Terrain>(draw_terrain(canvas_, params, seed));
    lock.lock();
    seed_ = seed;
    latest_ = drawn;
    return drawn;
  }

 private:
  const Terrain canvas_;
  std::mutex mutex_;
  std::int64_t seed_ = 0;
  std::shared_ptr<const Terrain> latest_;
};

class Ground final : public Mechanic {
 public:
  void declare(Fields& fields) override { params_.declare(fields); }
  void validate() const override { params_.validate(); }

  void load(Assets& assets) override {
    source_ = std::make_shared<MapSource>(load_canvas(params_, assets));
  }

  void start(World& world) override {
    initial_ = source_->map(params_, world.settings().seed);
    Arena& arena = arena_of(world);
    arena.terrain = *initial_;
    arena.holds.resize(world.actors().size());
  }

  void record(const World& world, Recording& recording) const override {
    const Arena& arena = arena_of(world);
    if (arena.edited_on != world.tick()) return;
    std::vector<Column>& columns = recording.table("edits").columns;
    for (const TerrainEdit& edit : arena.edits) {
      const std::array<std::int64_t, 4> numbers{world.tick(), edit.y, edit.x0, edit.x1};
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        columns[i].as<Integers>().push_back(numbers[i]);
      }
      columns.back().as<Bytes>().push_back(edit.solid ? 1 : 0);
    }
  }

  void finish(const World& world, Recording& recording) const override {
    Table& table = recording.table("terrain");
    for (const auto& [axis, size] :
         {std::pair("y", initial_->height()), {"x", initial_->width()}}) {
      auto& labels = table.find(axis)->as<Integers>();
      labels.resize(size);
      std::iota(labels.begin(), labels.end(), 0);
    }
    for (const auto& [name, map] :
         {std::pair("initial", initial_.get()), {"final", &arena_of(world).terrain}}) {
      table.find(name)->width = map->width();
      table.find(name)->values = map->bytes();
    }
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    const Arena& arena = arena_of(world);
    double gained = 0;
    if (arena.edited_on == world.tick()) {
      for (const TerrainEdit& edit : arena.edits) {
        gained += (edit.x1 - edit.x0 + 1) * (edit.solid ? 1 : -1);
      }
    }
    double reported = 0;
    for (const Event& event : world.events()) {
      if (event.kind == "girder") reported += event.value;
      if (event.kind == "explosion" || event.kind == "dig") reported -= event.value;
    }
    if (gained == reported) return {};
    return fmt::format("the terrain gained {} pixels, but events report {}", gained, reported);
  }

 private:
  TerrainParams params_;
  std::shared_ptr<MapSource> source_;
  std::shared_ptr<const Terrain> initial_;
};

Column whole_pixels(const char* name, const char* row_axis) {
  return {.name = name, .unit = "pixels", .values = Integers(), .row_axis = row_axis};
}

Column map_column(const char* name) {
  return {.name = name, .unit = "1", .values = Bytes(), .row_axis = "y", .width_axis = "x"};
}

}  // namespace

MechanicType terrain_type() {
  const Table maps{
      "terrain",
      {whole_pixels("y", "y"), whole_pixels("x", "x"), map_column("initial"), map_column("final")}};
  const Table edits{"edits",
                    {{.name = "tick", .values = Integers()},
                     whole_pixels("y", "tick"),
                     whole_pixels("x0", "tick"),
                     whole_pixels("x1", "tick"),
                     {.name = "solid", .unit = "1", .values = Bytes()}}};
  return describe<Ground>({
      .key = "terrain",
      .doc = "The map: an image, or shapes and generated ground on an empty one.",
      .scope = Scope::world,
      .always = true,
      .events = {{"explosion",
                  {},
                  "A blast by `subject`, from the projectile `other`. `detail` is the weapon, and "
                  "`value` the pixels removed.",
                  kAnyWeapon},
                 {"refused", {"busy"}, "A weapon was used by an actor that is busy with another."}},
      .tables = {maps, edits},
      // A map's corner is the origin, and no parameter mirrors an image or generated ground.
      .exempt = {.mirroring = true, .moving = true},
  });
}

}  // namespace tickproof::pixel
