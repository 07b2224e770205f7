#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/error.hpp"

namespace tickproof {

/// A user's table, from a CSV file or a data frame. Columns go by their `column_key`.
class Sheet {
 public:
  virtual ~Sheet() = default;

  [[nodiscard]] virtual std::size_t rows() const = 0;
  [[nodiscard]] virtual const std::vector<std::string>& columns() const = 0;
  [[nodiscard]] virtual Place place() const = 0;
  [[nodiscard]] virtual Place place(std::size_t row) const = 0;

  /// For messages: the columns, and any one of them, as the user's own table names them.
  [[nodiscard]] virtual const std::vector<std::string>& headers() const { return columns(); }
  [[nodiscard]] virtual std::string label(std::string_view column) const {
    return std::string(column);
  }

  [[nodiscard]] bool has(std::string_view column) const;

  /// A finite number for each row. An empty cell, or a missing column, reads as `otherwise`;
  /// without that it is an error.
  [[nodiscard]] std::vector<double> numbers(std::string_view column,
                                            std::optional<double> otherwise = {}) const;

  /// The text of each row, trimmed; empty where the column is missing.
  [[nodiscard]] std::vector<std::string> texts(std::string_view column) const;

 protected:
  /// NaN for an empty cell. Throws for a cell that is not a number.
  [[nodiscard]] virtual std::vector<double> read_numbers(std::size_t column) const = 0;
  [[nodiscard]] virtual std::vector<std::string> read_texts(std::size_t column) const = 0;

 private:
  [[nodiscard]] std::optional<std::size_t> index_of(std::string_view column) const;
};

/// A header as code names it: " Size X" and "SizeX" are "size_x", and "Yaw (deg)" is "yaw".
std::string column_key(std::string_view header);

/// A column key without the unit in brackets that may end it.
std::string_view without_unit(std::string_view key);

}  // namespace tickproof
