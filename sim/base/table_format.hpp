#pragma once

#include <memory>

#include "sim/base/assets.hpp"
#include "sim/base/axes.hpp"
#include "sim/base/sheet.hpp"

namespace tickproof {

/// How a user's table or log differs from tickproof's axes, units and column names.
struct TableFormat : Params {
  /// A table of inputs has angles, but no places.
  explicit TableFormat(bool with_places = true) : has_places(with_places) {}

  std::optional<Engine> engine;
  bool radians = false;
  Value rename;  ///< Null, or a map from their names to ours.
  double scale = 1;
  bool feet = false;
  bool allow_outside = false;
  bool has_places;

  void declare(Fields& fields) override;
  void validate() const override;

  /// What `rename` makes of a column's or an actor's name.
  [[nodiscard]] std::string renamed(const std::string& name) const;
  /// Refuses a rename of something not in `names`: a misspelt one would leave a column unread.
  void check_renames(const std::vector<std::string>& names) const;
};

/// A sheet as tickproof would have written it. It leaves `feet` to readers, who know the heights.
class ConvertedSheet final : public Sheet {
 public:
  ConvertedSheet(std::unique_ptr<Sheet> theirs, const TableFormat& format);
  /// From a CSV file. `landmarks` are our names of columns by which to find the header.
  ConvertedSheet(const FilePath& path, Assets& assets, const std::vector<std::string>& landmarks,
                 const TableFormat& format);

  [[nodiscard]] std::size_t rows() const override { return theirs_->rows(); }
  [[nodiscard]] const std::vector<std::string>& columns() const override { return columns_; }
  [[nodiscard]] const std::vector<std::string>& headers() const override {
    return theirs_->columns();
  }
  [[nodiscard]] Place place() const override { return theirs_->place(); }
  [[nodiscard]] Place place(std::size_t row) const override { return theirs_->place(row); }
  [[nodiscard]] std::string label(std::string_view column) const override;

  /// Makes `z` the centre of a box that stands there, `size_z` or else `height` tall.
  void raise_from_feet(double height) { height_ = height; }

 private:
  [[nodiscard]] std::vector<double> read_numbers(std::size_t column) const override;
  [[nodiscard]] std::vector<std::string> read_texts(std::size_t column) const override;
  [[nodiscard]] double angle(std::string_view column, double theirs) const;

  std::unique_ptr<Sheet> theirs_;
  Axes axes_;
  bool turns_angles_;
  bool radians_;
  std::optional<double> height_;
  std::vector<std::string> columns_;
};

/// `landmarks`, and the names that `format` turns into them.
std::vector<std::string> their_landmarks(std::vector<std::string> landmarks,
                                         const TableFormat& format);

}  // namespace tickproof
