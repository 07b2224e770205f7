// Everything that a run records is columns in tables, so files, comparison, expectations and Python
// need to know no mechanic.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

namespace tickproof {

using TextId = std::uint32_t;

/// Each distinct text once, so that a row costs no allocation. Id 0 is the empty text.
class TextPool {
 public:
  TextId intern(std::string_view text);
  /// Takes the texts that `original` has gained, so that ids mean the same in both.
  void catch_up_with(const TextPool& original);
  const std::string& operator[](TextId id) const { return texts_[id]; }
  [[nodiscard]] const std::vector<std::string>& all() const { return texts_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::vector<std::string> texts_{""};
  std::unordered_map<std::string, TextId, Hash, std::equal_to<>>
      ids_;  // Looked up, never iterated.
};

using Reals = std::vector<double>;
using Integers = std::vector<std::int64_t>;
using Bytes = std::vector<std::uint8_t>;
using Texts = std::vector<TextId>;

struct Column {
  using Values = std::variant<Reals, Integers, Bytes, Texts>;

  std::string name;
  std::string unit;
  Values values;                  ///< Row after row.
  std::string row_axis = "tick";  ///< The column that labels the rows.
  std::string width_axis;         ///< The one that labels a second dimension, if there is one.
  std::size_t width = 1;

  template <class T>
  [[nodiscard]] const T& as() const {
    return std::get<T>(values);
  }
  template <class T>
  T& as() {
    return std::get<T>(values);
  }
  [[nodiscard]] bool is_text() const { return std::holds_alternative<Texts>(values); }
  [[nodiscard]] bool is_matrix() const { return !width_axis.empty(); }
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::size_t rows() const { return width == 0 ? 0 : size() / width; }
  [[nodiscard]] double number(std::size_t index) const;
  /// New values are 0 or empty.
  void resize(std::size_t count);
  /// Adds `count` of the values of a column of the same type, from its `first`.
  void append(const Column& other, std::size_t first, std::size_t count);
  /// The same column with no values.
  [[nodiscard]] Column layout() const;
};

struct Table {
  std::string name;
  std::vector<Column> columns;

  [[nodiscard]] const Column* find(std::string_view column) const;
  Column* find(std::string_view column);
  /// Throws an InputError if there is no such column.
  [[nodiscard]] const Column& at(std::string_view column) const;
  [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : columns.front().rows(); }
  void clear_rows();
};

}  // namespace tickproof
