#include "sim/geometry/obj.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "sim/base/error.hpp"
#include "sim/base/limits.hpp"
#include "sim/base/text.hpp"

namespace tickproof {
namespace {

class ObjReader {
 public:
  ObjReader(std::string_view text, const std::string& file)
      : rest_(text), place_(Place::named(file, 1)) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  Model read() {
    while (!rest_.empty()) {
      const std::string_view keyword = next_word();
      if (keyword == "v") read_vertex();
      if (keyword == "f") read_face();
      if (keyword == "o" || keyword == "g") read_name(keyword == "o");
      if (keyword == "surf") refuse("curved surfaces are not supported; export polygons");
      skip_line();
    }
    const Place file{.file = place_.file};
    if (nodes_.empty()) throw InputError(file, "this OBJ file has no faces");
    return {.file = file, .nodes = std::move(nodes_)};
  }

  /// Reads through the text, but keeps nothing.
  void check_size() {
    constexpr std::size_t kLeastBytes = 2;  // That one more triangle takes: a space and a digit.
    for (std::size_t triangles = 0; triangles + rest_.size() / kLeastBytes > limits::kTriangles;
         skip_line()) {
      if (next_word() != "f") continue;
      for (int corner = 0; !next_word().empty(); ++corner) triangles += corner >= 2 ? 1 : 0;
      if (triangles <= limits::kTriangles) continue;
      refuse(fmt::format("the mesh has more than the limit of {} triangles", limits::kTriangles));
    }
  }

 private:
  static constexpr std::size_t kMostCorners = 4096;  // Clipping ears is at least quadratic.

  static bool ends_line(char c) { return c == '\n' || c == '\r'; }
  static bool is_blank(char c) { return c == ' ' || c == '\t'; }

  [[noreturn]] void refuse(std::string_view cause) const { throw InputError(place_, cause); }

  void skip_line() {
    while (!rest_.empty() && !ends_line(rest_.front())) rest_.remove_prefix(1);
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++place_.line;
  }

  /// Empty at the end of the statement.
  std::string_view next_word() {
    for (;;) {
      while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
      const auto* const end = std::ranges::find_if(
          rest_, [](char c) { return is_blank(c) || ends_line(c) || c == '#'; });
      const std::string_view word(rest_.begin(), end);
      rest_.remove_prefix(word.size());
      if (word != "\\") return word;
      skip_line();  // A backslash continues the statement.
    }
  }

  void read_vertex() {
    Vec3& vertex = vertices_.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = next_word();
      if (word.empty()) refuse("a vertex needs three numbers; is the file cut off?");
      const std::optional<double> number = parse_number(word);
      if (!number) refuse(fmt::format("'{}' is not a finite number", printable(word)));
      vertex[axis] = *number;
    }
  }

  void read_name(bool of_object) {
    std::vector<std::string> words;
    for (std::string_view word = next_word(); !word.empty(); word = next_word()) {
      words.emplace_back(printable(word));
    }
    group_.clear();
    (of_object ? object_ : group_) = joined(words, " ");
    current_.reset();
  }

  /// Made at its first face, so that none is empty. A name that comes again adds to its node.
  Node& current_node() {
    const auto node = [&](const std::string& group, std::optional<std::size_t> parent) {
      const auto [known, is_new] = node_of_.try_emplace({object_, group}, nodes_.size());
      if (is_new) nodes_.push_back({.name = parent ? group : object_, .parent = parent});
      return known->second;
    };
    if (!current_) {
      current_ = node("", std::nullopt);
      if (!group_.empty() && group_ != object_) current_ = node(group_, current_);
    }
    return nodes_[*current_];
  }

  void read_face() {
    corners_.clear();
    for (std::string_view word = next_word(); !word.empty(); word = next_word()) {
      corners_.push_back(vertex_named(word.substr(0, word.find('/'))));
    }
    if (corners_.size() < 3) refuse("a face needs three corners; is the file cut off?");
    if (corners_.size() > kMostCorners) {
      refuse(fmt::format("a face has more than the limit of {} corners", kMostCorners));
    }
    add_polygon(current_node().triangles, corners_);
  }

  [[nodiscard]] const Vec3& vertex_named(std::string_view word) const {
    const auto count = static_cast<std::int64_t>(vertices_.size());
    std::int64_t number = 0;
    const char* const end = std::to_address(word.end());
    if (std::from_chars(std::to_address(word.begin()), end, number).ptr != end || number == 0 ||
        number > count || number < -count) {
      refuse(fmt::format("a face names vertex '{}', but they count from 1 and there are {} so far",
                         printable(word), count));
    }
    return vertices_[static_cast<std::size_t>(number > 0 ? number - 1 : count + number)];
  }

  static std::string_view printable(std::string_view word) { return is_utf8(word) ? word : "?"; }

  std::string_view rest_;
  Place place_;
  std::vector<Vec3> vertices_;
  std::vector<Vec3> corners_;
  std::string object_, group_;
  std::map<std::pair<std::string, std::string>, std::size_t> node_of_;  // By object and group.
  std::optional<std::size_t> current_;
  std::vector<Node> nodes_;
};

}  // namespace

Model read_obj(std::string_view text, const std::string& file) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(Place::named(file), "this is not OBJ text; it is binary or UTF-16");
  }
  ObjReader(text, file).check_size();
  return ObjReader(text, file).read();
}

}  // namespace tickproof
