// Which points a sweep visits.
#pragma once

#include "sim/record/arrays.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof::sweep {

inline constexpr std::size_t kMostPoints = 50'000'000;
inline constexpr std::size_t kMostDimensions = 32;  // HDF5's limit

/// A path and the values that it takes.
struct Varied {
  /// Packs the values, if they are all numbers.
  static Varied from_list(std::string path, Value::List values);
  /// From "PATH=1,2,5", or "PATH=START:STOP:STEP" with the stop included.
  /// The limit counts each value `combined_with` times.
  static Varied parse(std::string_view assignment, double combined_with);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Value at(std::size_t index) const;

  std::string path;
  std::variant<Reals, Integers, Value::List> values;
};

/// The columns of a CSV file whose header names paths.
std::vector<Varied> read_points(const std::string& file);

/// Every row of `table`, with every combination of the values in `grid`. Either may be empty.
/// Points are numbered with the last path of the grid running fastest.
class Plan {
 public:
  Plan(std::vector<Varied> table, std::vector<Varied> grid);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// The table's, then the grid's: the order in which they are applied.
  [[nodiscard]] const std::vector<Varied>& paths() const { return paths_; }
  /// Which of that path's values a point has.
  [[nodiscard]] std::size_t position(std::size_t path, std::size_t point) const {
    return point / strides_[path] % paths_[path].size();
  }
  /// How many points have any one position of that path.
  [[nodiscard]] std::size_t points_per_value(std::size_t path) const {
    return size_ / paths_[path].size();
  }
  /// The `nth` of those, from 0.
  [[nodiscard]] std::size_t point_with(std::size_t path, std::size_t position,
                                       std::size_t nth) const {
    const std::size_t stride = strides_[path];
    return (nth / stride * paths_[path].size() + position) * stride + nth % stride;
  }
  [[nodiscard]] Override change(std::size_t path, std::size_t point) const;
  [[nodiscard]] std::vector<Override> changes(std::size_t point) const;

  /// "point" for the table's rows, and then the grid's paths.
  [[nodiscard]] std::vector<std::string> dimensions() const;
  /// The arrays that label the points, with their units in `scenario`.
  [[nodiscard]] std::vector<Array> coordinates(const Scenario& scenario, TextPool& texts) const;
  /// A map from each path to how its coordinate holds values: "value", or as "toml" text.
  [[nodiscard]] Value encodings() const;
  [[nodiscard]] std::string digest() const;

 private:
  void check() const;

  std::vector<Varied> paths_;
  std::size_t table_columns_;
  std::vector<std::size_t> strides_;
  std::size_t size_ = 1;
};

}  // namespace tickproof::sweep
