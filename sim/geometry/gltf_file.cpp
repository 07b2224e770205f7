#include "sim/geometry/gltf_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

/// Gives tinygltf the files beside a glTF file.
struct Neighbours {
  const FilePath& gltf;
  Assets& assets;
  const tinygltf::Model& model;

  [[nodiscard]] std::string read(const std::string& uri) const {
    const auto path = std::filesystem::path(gltf.resolved).parent_path() / uri;
    return assets.read(
        {.written = uri, .resolved = path.string(), .place = Place::named(gltf.resolved)});
  }

  tinygltf::FsCallbacks callbacks() {
    tinygltf::FsCallbacks files{};
    // Buffers are parsed before buffer views, and images after. A missing image is no error.
    files.FileExists = [](const std::string&, void* self) {
      const tinygltf::Model& parsed = static_cast<Neighbours*>(self)->model;
      return parsed.bufferViews.empty() && parsed.nodes.empty();
    };
    files.ExpandFilePath = [](const std::string& path, void*) { return path; };
    files.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& uri,
                             void* self) {
      const std::string bytes = static_cast<Neighbours*>(self)->read(uri);
      out->assign(bytes.begin(), bytes.end());
      return true;
    };
    files.user_data = this;
    return files;
  }
};

/// Whether a shape is read rightly under this extension. Most only change how things look.
bool is_handled(std::string_view extension) {
  return std::ranges::any_of(
      std::array{"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_materials_*",
                 "KHR_texture_*", "EXT_texture_*", "KHR_lights_*"},
      [&](const char* glob) { return matches_glob(glob, extension); });
}

/// tinygltf's first complaint, without the whole data URI that it may quote.
std::string first_complaint(std::string_view complaints) {
  constexpr std::size_t kShown = 200;  // bytes
  std::string_view line = complaints.substr(0, std::min(complaints.find('\n'), kShown));
  while (!is_utf8(line)) line.remove_suffix(1);
  return std::string(line);
}

template <class T>
double component_at(const unsigned char* bytes, bool normalised) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  if (!normalised || std::is_same_v<T, float>) return value;
  return std::max(value / static_cast<double>(std::numeric_limits<T>::max()), -1.0);
}

using ComponentReader = double (*)(const unsigned char*, bool);

/// Null for a type that glTF does not have.
ComponentReader reader_of(int component) {
  if (component == TINYGLTF_COMPONENT_TYPE_BYTE) return &component_at<std::int8_t>;
  if (component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return &component_at<std::uint8_t>;
  if (component == TINYGLTF_COMPONENT_TYPE_SHORT) return &component_at<std::int16_t>;
  if (component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return &component_at<std::uint16_t>;
  if (component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) return &component_at<std::uint32_t>;
  return component == TINYGLTF_COMPONENT_TYPE_FLOAT ? &component_at<float> : nullptr;
}

}  // namespace

GltfFile::GltfFile(std::string_view bytes, const FilePath& path, Assets& assets)
    : place_(Place::named(path.resolved)) {
  Neighbours neighbours{.gltf = path, .assets = assets, .model = model_};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(neighbours.callbacks());
  loader.SetImageLoader([](auto...) { return true; }, nullptr);
  std::string errors;
  std::string warnings;
  const auto size = static_cast<unsigned>(bytes.size());
  const char* const text = std::to_address(bytes.begin());
  bool loaded = false;
  try {
    loaded = bytes.starts_with("glTF")
                 ? loader.LoadBinaryFromMemory(&model_, &errors, &warnings,
                                               reinterpret_cast<const unsigned char*>(text), size)
                 : loader.LoadASCIIFromString(&model_, &errors, &warnings, text, size, "");
  } catch (const std::out_of_range&) {
    errors = "a buffer is empty";
  }
  // Even after a failure, which a compressing extension causes.
  check_extensions();
  if (!model_.asset.version.empty() && !model_.asset.version.starts_with("2.")) {
    refuse(fmt::format("this is glTF {}; export glTF 2.0", model_.asset.version));
  }
  // tinygltf drops a primitive that it cannot parse, and still reports success.
  if (!loaded || errors.find("Primitive") != std::string::npos) {
    refuse(fmt::format("this is not sound glTF, or is cut off: {}", first_complaint(errors)));
  }
}

void GltfFile::check_extensions() const {
  for (const std::string& extension : model_.extensionsRequired) {
    if (is_handled(extension)) continue;
    refuse(fmt::format("it requires the extension {}, which is not supported; export without it",
                       extension));
  }
}

std::vector<double> GltfFile::numbers(int accessor, int type) const {
  const tinygltf::Accessor& source = item(model_.accessors, accessor, "accessor");
  if (source.type != type) refuse(fmt::format("accessor {} has the wrong type", accessor));
  if (source.count > 3 * limits::kTriangles) {
    refuse(
        fmt::format("accessor {} is past the limit of {} triangles", accessor, limits::kTriangles));
  }
  Elements elements{.view = source.bufferView,
                    .offset = source.byteOffset,
                    .count = source.count,
                    .width = static_cast<std::size_t>(
                        tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type))),
                    .component = source.componentType,
                    .normalised = source.normalized};
  std::vector<double> values =
      elements.view < 0 ? std::vector<double>(elements.count * elements.width) : read(elements);
  if (!source.sparse.isSparse) return values;

  const auto& sparse = source.sparse;
  elements.view = sparse.values.bufferView;
  elements.offset = static_cast<std::size_t>(sparse.values.byteOffset);
  elements.count = static_cast<std::size_t>(sparse.count);
  const std::vector<double> changed = read(elements);
  const std::vector<double> places =
      read({.view = sparse.indices.bufferView,
            .offset = static_cast<std::size_t>(sparse.indices.byteOffset),
            .count = elements.count,
            .component = sparse.indices.componentType});
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (std::isnan(places[i]) || places[i] < 0 || places[i] >= static_cast<double>(source.count)) {
      refuse(fmt::format("accessor {} has a sparse index past its end", accessor));
    }
    std::copy_n(&changed[i * elements.width], elements.width,
                &values[static_cast<std::size_t>(places[i]) * elements.width]);
  }
  return values;
}

std::vector<double> GltfFile::read(const Elements& elements) const {
  const tinygltf::BufferView& view = item(model_.bufferViews, elements.view, "buffer view");
  const std::vector<unsigned char>& buffer = item(model_.buffers, view.buffer, "buffer").data;
  const ComponentReader component = reader_of(elements.component);
  if (component == nullptr) refuse(fmt::format("{} is no component type", elements.component));
  if (elements.count == 0) return {};
  const auto size = static_cast<std::size_t>(
      tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(elements.component)));
  const std::size_t length = size * elements.width;
  const std::size_t stride = view.byteStride == 0 ? length : view.byteStride;
  // Subtracting, since sums of a damaged file's sizes could overflow.
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset ||
      elements.offset > view.byteLength || length > view.byteLength - elements.offset ||
      elements.count - 1 > (view.byteLength - elements.offset - length) / stride) {
    refuse(fmt::format("buffer view {} is too short for what it holds", elements.view));
  }
  std::vector<double> values;
  values.reserve(elements.count * elements.width);
  for (std::size_t i = 0; i < elements.count; ++i) {
    const unsigned char* element = &buffer[view.byteOffset + elements.offset + i * stride];
    for (std::size_t part = 0; part < elements.width; ++part) {
      values.push_back(component(element + part * size, elements.normalised));
    }
  }
  return values;
}

void GltfFile::refuse(std::string_view cause) const { throw InputError(place_, cause); }

void GltfFile::refuse_index(std::int64_t index, std::size_t count, std::string_view what) const {
  refuse(fmt::format("it refers to {} {}, but has {} to choose from", what, index, count));
}

}  // namespace tickproof
