#pragma once

#include <cstdint>

#include "sim/base/assets.hpp"
#include "sim/base/limits.hpp"
#include "sim/base/sheet.hpp"

namespace tickproof {

/// The one reader of CSV files, as people save them: commas, semicolons or tabs, decimal commas,
/// quotes, any line ends, empty rows, and titles above the header.
class CsvSheet final : public Sheet {
 public:
  /// The header is the first row that has any of `landmarks`, as column keys, and other columns.
  /// With no landmarks it is the first row.
  CsvSheet(const FilePath& path, Assets& assets, const std::vector<std::string>& landmarks,
           std::size_t most_rows = limits::kDataBytes);

  [[nodiscard]] std::size_t rows() const override { return records_.size() - first_record_; }
  [[nodiscard]] const std::vector<std::string>& columns() const override { return columns_; }
  [[nodiscard]] Place place() const override { return file_; }
  [[nodiscard]] Place place(std::size_t row) const override;
  /// A column's name exactly as written.
  [[nodiscard]] std::string_view header(std::size_t column) const {
    return cell(records_[first_record_ - 1], column);
  }

 private:
  struct Record {
    std::uint32_t first_cell = 0;
    std::uint32_t cells = 0;
    int line = 0;
  };

  [[nodiscard]] std::vector<double> read_numbers(std::size_t column) const override;
  [[nodiscard]] std::vector<std::string> read_texts(std::size_t column) const override;

  /// False at a misplaced quote. Stops early once it has more than `most_records`.
  bool parse(std::string_view text, char separator, std::size_t most_records);
  bool find_header(const std::vector<std::string>& landmarks);
  void check_row_lengths() const;
  void refuse_total_row() const;
  [[nodiscard]] bool is_decimal_mark(char mark) const;
  [[nodiscard]] std::string_view cell(const Record& record, std::size_t column) const;
  [[nodiscard]] std::string content_digest() const;

  Place file_;
  std::string text_;                    // Every cell, end to end.
  std::vector<std::uint32_t> cell_at_;  // Where each cell starts in text_, and the last one ends.
  std::vector<Record> records_;         // Rows that are not empty.
  std::size_t first_record_ = 0;
  std::vector<std::string> columns_;
  char separator_ = ',';
  int line_ = 0;
  mutable std::optional<std::string> proven_marks_;  // Found when a number first needs them.
};

}  // namespace tickproof
