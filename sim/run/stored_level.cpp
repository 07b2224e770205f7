#include "sim/run/stored_level.hpp"

#include <fmt/compile.h>

#include <array>
#include <unordered_map>

#include "sim/geometry/obj.hpp"

namespace tickproof {
namespace {

std::string obj_text(const Mesh& mesh) {
  // Corners are shared by their bytes. Looked up, never iterated.
  std::unordered_map<std::string_view, std::size_t> numbers(mesh.size());
  fmt::memory_buffer text;
  for (const Triangle& triangle : mesh) {
    const auto number_of = [&](const Vec3& corner) {
      const std::string_view bytes(reinterpret_cast<const char*>(corner.data()), sizeof(Vec3));
      const auto [entry, is_new] = numbers.try_emplace(bytes, numbers.size() + 1);
      if (is_new) {
        fmt::format_to(fmt::appender(text), FMT_COMPILE("v {} {} {}\n"), corner.x(), corner.y(),
                       corner.z());
      }
      return entry->second;
    };
    const std::array face{number_of(triangle.a), number_of(triangle.b), number_of(triangle.c)};
    fmt::format_to(fmt::appender(text), FMT_COMPILE("f {} {} {}\n"), face[0], face[1], face[2]);
  }
  return fmt::to_string(text);
}

class LevelStore final : public Sink {
 public:
  LevelStore(std::unique_ptr<Sink> writer, std::shared_ptr<const Level> level)
      : writer_(std::move(writer)), level_(std::move(level)) {}

  void begin(const Value& attributes) override {
    Value all = attributes;
    all.set(kLevelAttribute, obj_text(level_->triangles()));
    writer_->begin(all);
  }
  void write(const Block& block) override { writer_->write(block); }
  void finish() override { writer_->finish(); }

 private:
  std::unique_ptr<Sink> writer_;
  std::shared_ptr<const Level> level_;
};

}  // namespace

std::unique_ptr<Sink> storing_level(std::unique_ptr<Sink> writer, const Scenario& scenario,
                                    std::size_t most_triangles) {
  if (scenario.level.mesh.empty() || scenario.setup.level->triangles().size() > most_triangles) {
    return writer;
  }
  return std::make_unique<LevelStore>(std::move(writer), scenario.setup.level);
}

std::optional<Mesh> stored_level(const Value& attributes) {
  const Value* text = attributes.find(kLevelAttribute);
  if (text == nullptr || !text->is<std::string>()) return std::nullopt;
  const Model model = read_obj(text->as<std::string>(), "the level stored in the result");
  Mesh mesh;
  for (const auto& node : model.nodes) {
    mesh.insert(mesh.end(), node.triangles.begin(), node.triangles.end());
  }
  return mesh;
}

}  // namespace tickproof
