#include "sim/run/inspect.hpp"

#include "cli/commands/all.hpp"
#include "sim/base/text.hpp"
#include "sim/geometry/terrain_params.hpp"
#include "sim/record/file_reader.hpp"
#include "sim/scenario/document.hpp"

namespace tickproof::cli {
namespace {

constexpr std::size_t kShownNodes = 40;

class Inspect final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return {{.names = "FILE",
             .target = &file_,
             .help = "A mesh (.obj, .gltf, .glb), terrain image (.png), scenario or result",
             .required = true},
            {"--up", &up_, "The mesh's upward axis: y or z", "AXIS"},
            {"--engine", &engine_, "Or the engine that it is from: unity, unreal or godot", "NAME"},
            {"--scale", &scale_, "Game units in one of its units", "X"},
            {"--scene", &scene_, "The glTF scene to read", "NAME"},
            {"--include", &include_, "Keep only these nodes; may be repeated", "GLOB"},
            {"--exclude", &exclude_, "Leave out these nodes; may be repeated", "GLOB"},
            {"--solid", &solid_, "An image's solid pixels: alpha, dark or light", "RULE"},
            {"--all", &all_, "List every node"}};
  }

  Outcome run(const Context& context) override {
    if (!solid_.empty() && !has_extension(".png"))
      throw InputError("--solid applies only to a PNG");
    Inspection found = is_mesh_file(file_) ? inspect_mesh() : inspect_other(context);
    found.report.set("file", file_);
    return {.text = file_ + '\n' + found.text, .report = std::move(found.report)};
  }

 private:
  [[nodiscard]] bool has_extension(std::string_view end) const {
    return lower_case(file_).ends_with(end);
  }
  [[nodiscard]] std::size_t most_nodes() const { return all_ ? SIZE_MAX : kShownNodes; }

  /// The options, as the keys of a `[level]`.
  [[nodiscard]] Value level_keys() const {
    Value table = Value::Map();
    if (!up_.empty()) table.set("up", up_);
    if (!engine_.empty()) table.set("engine", engine_);
    if (!scale_.empty()) table.set("scale", parse_value(scale_));
    if (!scene_.empty()) table.set("scene", scene_);
    if (!include_.empty()) table.set("include", Value::List(include_.begin(), include_.end()));
    if (!exclude_.empty()) table.set("exclude", Value::List(exclude_.begin(), exclude_.end()));
    return table.written_at({});
  }

  [[nodiscard]] Inspection inspect_mesh() const {
    Value table = level_keys();
    table.set("mesh", file_);
    // Finding out which way is up is what this command is for.
    const bool guesses = has_extension(".obj") && up_.empty() && engine_.empty();
    if (guesses) table.set("up", "z");
    LevelParams params;
    read_params(table, params);
    Inspection found = inspect_level(params, {}, most_nodes());
    if (guesses) found.text.insert(0, "up          z, assumed: OBJ does not say. Try --up y\n");
    return found;
  }

  static Inspection inspect_drawn(const Value& table, std::int64_t seed = 0) {
    TerrainParams params;
    read_params(table, params);
    Assets assets;
    return inspect_terrain(draw_terrain(load_canvas(params, assets), params, seed));
  }

  [[nodiscard]] Inspection inspect_image() const {
    if (!solid_.empty()) return inspect_drawn(Value::Map{{"image", file_}, {"solid", solid_}});
    try {
      return inspect_drawn(Value::Map{{"image", file_}});
    } catch (const InputError&) {
      // An image that is damaged, and not just opaque, fails again here.
      Inspection found = inspect_drawn(Value::Map{{"image", file_}, {"solid", "dark"}});
      found.text.insert(0,
                        "rule        dark, assumed: it has no transparency. Try --solid light\n");
      return found;
    }
  }

  [[nodiscard]] Inspection inspect_other(const Context& context) const {
    if (const Value keys = level_keys(); !keys.as<Value::Map>().empty()) {
      throw InputError("--" + keys.as<Value::Map>().front().first + " applies only to a mesh file");
    }
    if (has_extension(".png")) return inspect_image();
    if (has_extension(".toml")) {
      const Scenario scenario = load_scenario(file_, context.registry);
      const Value* terrain = scenario.written->find("terrain");
      return terrain != nullptr ? inspect_drawn(*terrain, scenario.setup.settings.seed)
                                : inspect_level(scenario.level, scenario.assets, most_nodes());
    }
    if (has_extension(".h5") || has_extension(".hdf5")) {
      return inspect_result(*open_result(file_), context.progress);
    }
    throw InputError(Place::named(file_),
                     "inspect reads .obj, .gltf, .glb, .png, .toml and .h5 files");
  }

  std::string file_, up_, engine_, scale_, scene_, solid_;
  std::vector<std::string> include_, exclude_;
  bool all_ = false;
};

}  // namespace

CommandType inspect_command() {
  return {"inspect", "Describe a level, a terrain image or a result", std::make_unique<Inspect>()};
}

}  // namespace tickproof::cli
