#include "sim/base/csv.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "sim/base/digest.hpp"
#include "sim/base/files.hpp"
#include "sim/base/text.hpp"

namespace tickproof {
namespace {

/// The next line of `text` with its end, which is LF, CRLF or CR.
std::string_view first_line(std::string_view text) {
  const auto* const end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const auto length = static_cast<std::size_t>(end - text.begin());
  return text.substr(0, length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
}

constexpr std::string_view kMinusSign = "−";  // U+2212, which .NET prints in some locales.

/// "1,234" or "-12.500": a number whose one mark could as well be separating thousands.
bool could_be_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  if (number.starts_with(kMinusSign)) number.remove_prefix(kMinusSign.size());
  const std::size_t mark = number.find_first_of(".,");
  return mark >= 1 && mark <= 3 && number.size() == mark + 4 && number[0] != '0' &&
         number.find_first_of("eE") == std::string_view::npos;
}

/// With a decimal point or a decimal comma.
std::optional<double> parse_either(std::string_view text) {
  if (const std::optional<double> number = parse_number(text)) return number;
  std::string with_point = text.starts_with(kMinusSign)
                               ? fmt::format("-{}", text.substr(kMinusSign.size()))
                               : std::string(text);
  std::ranges::replace(with_point, ',', '.');
  return parse_number(with_point);
}

/// The number's point or comma, or 0.
char mark_of(std::string_view number) {
  const auto* const mark =
      std::ranges::find_if(number, [](char c) { return c == '.' || c == ','; });
  return mark == number.end() ? '\0' : *mark;
}

}  // namespace

CsvSheet::CsvSheet(const FilePath& path, Assets& assets, const std::vector<std::string>& landmarks,
                   std::size_t most_rows)
    : file_(Place::named(path.resolved)) {
  constexpr std::size_t kHeaderBytes = 1U << 16U;
  const std::string bytes = assets.read(path);
  const std::string_view text = utf8_text(bytes, path.resolved);
  for (const char separator : {',', ';', '\t'}) {
    parse(text.substr(0, kHeaderBytes), separator, kHeaderBytes);
    if (!find_header(landmarks)) continue;
    if (!parse(text, separator, first_record_ + most_rows)) {
      throw InputError(Place::named(path.resolved, line_), "a quote is misplaced or never closed");
    }
    if (rows() > most_rows) {
      throw InputError(file_, fmt::format("it has more than the limit of {} rows", most_rows));
    }
    check_row_lengths();
    refuse_total_row();
    assets.note_digest(path, content_digest());
    return;
  }
  throw InputError(file_, fmt::format("found no header row naming the columns ({}), separated by "
                                      "commas, semicolons or tabs",
                                      joined(landmarks, ", ")));
}

bool CsvSheet::parse(std::string_view text, char separator, std::size_t most_records) {
  separator_ = separator;
  text_.clear();
  cell_at_ = {0};
  records_.clear();
  const auto end_cell = [](void* bytes, std::size_t size, void* self) {
    auto& sheet = *static_cast<CsvSheet*>(self);
    sheet.text_ += trimmed({static_cast<const char*>(bytes), size});
    sheet.cell_at_.push_back(static_cast<std::uint32_t>(sheet.text_.size()));
  };
  const auto end_row = [](int /*terminator*/, void* self) {
    auto& sheet = *static_cast<CsvSheet*>(self);
    const Record last = sheet.records_.empty() ? Record() : sheet.records_.back();
    const std::uint32_t first = last.first_cell + last.cells;
    if (sheet.cell_at_[first] == sheet.text_.size()) {
      sheet.cell_at_.resize(first + 1);
    } else {
      const auto cells = static_cast<std::uint32_t>(sheet.cell_at_.size() - 1 - first);
      sheet.records_.push_back({.first_cell = first, .cells = cells, .line = sheet.line_});
    }
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, &csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  for (line_ = 0; !text.empty() && records_.size() <= most_records;) {
    const std::string_view line = first_line(text);
    ++line_;
    if (csv_parse(&parser, line.data(), line.size(), end_cell, end_row, this) != line.size()) {
      return false;
    }
    text.remove_prefix(line.size());
  }
  return csv_fini(&parser, end_cell, end_row, this) == 0;
}

bool CsvSheet::find_header(const std::vector<std::string>& landmarks) {
  for (first_record_ = 0; first_record_ < records_.size();) {
    const Record& record = records_[first_record_++];
    columns_.clear();
    for (std::size_t i = 0; i < record.cells; ++i) columns_.push_back(column_key(cell(record, i)));
    const auto named = std::ranges::count_if(columns_, [](auto& key) { return !key.empty(); });
    if (landmarks.empty())
      return named > 0 && cell(record, 0).find_first_of(",;\t") == std::string_view::npos;
    const auto is_landmark = [&](const std::string& key) {
      return std::ranges::count(landmarks, without_unit(key), &without_unit) > 0;
    };
    if (named > 1 && std::ranges::any_of(columns_, is_landmark)) return true;
  }
  return false;
}

void CsvSheet::check_row_lengths() const {
  std::size_t named = columns_.size();
  while (columns_[named - 1].empty()) --named;
  for (std::size_t row = 0; row < rows(); ++row) {
    const Record& record = records_[first_record_ + row];
    std::size_t used = record.cells;
    while (cell(record, used - 1).empty()) --used;
    // A short row is a cut-off file; a long one is a separator inside a cell. Either would misread.
    if (record.cells < named || used > columns_.size()) {
      throw InputError(place(row), fmt::format("this row has {}, but the header has {}",
                                               counted(record.cells, "cell"), named));
    }
  }
}

// With a name and numbers, a spreadsheet's summary would pass for one more actor.
void CsvSheet::refuse_total_row() const {
  if (rows() < 2) return;
  std::size_t column = 0;
  while (cell(records_.back(), column).empty()) ++column;
  const std::string_view first = cell(records_.back(), column);
  const std::string word = lower_case(first.substr(0, first.find(':')));
  for (const char* summary : {"total", "totals", "grand total", "sum", "average"}) {
    if (word != summary) continue;
    throw InputError(place(rows() - 1),
                     fmt::format("the last row, '{}', looks like a summary; remove it", first));
  }
}

std::string_view CsvSheet::cell(const Record& record, std::size_t column) const {
  if (column >= record.cells) return {};
  const std::size_t index = record.first_cell + column;
  return std::string_view(text_).substr(cell_at_[index], cell_at_[index + 1] - cell_at_[index]);
}

Place CsvSheet::place(std::size_t row) const {
  return {.file = file_.file, .line = records_[first_record_ + row].line};
}

bool CsvSheet::is_decimal_mark(char mark) const {
  if (mark == '.' && separator_ == ',') return true;
  if (!proven_marks_) {
    std::string& marks = proven_marks_.emplace();
    for (const Record& record : std::span(records_).subspan(first_record_)) {
      for (std::size_t column = 0; column < record.cells; ++column) {
        const std::string_view text = cell(record, column);
        const char used = mark_of(text);
        if (used == 0 || marks.find(used) != std::string::npos) continue;
        if (!could_be_thousands(text) && parse_either(text)) marks += used;
      }
    }
  }
  if (proven_marks_->empty()) return mark == (separator_ == ';' ? ',' : '.');
  return *proven_marks_ == std::string(1, mark);
}

std::vector<double> CsvSheet::read_numbers(std::size_t column) const {
  std::vector<double> numbers(rows(), std::numeric_limits<double>::quiet_NaN());
  const auto text_in = [&](std::size_t row) { return cell(records_[first_record_ + row], column); };
  bool has_point = false;
  bool has_comma = false;
  std::optional<std::size_t> doubtful_row;
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::string_view text = text_in(row);
    if (text.empty()) continue;
    const std::optional<double> number = parse_either(text);
    if (!number) {
      throw InputError(place(row), fmt::format("'{}' must be a finite number, not '{}'",
                                               columns_[column], text));
    }
    numbers[row] = *number;
    const char mark = mark_of(text);
    has_point = has_point || mark == '.';
    has_comma = has_comma || mark == ',';
    if (!doubtful_row && could_be_thousands(text)) doubtful_row = row;
  }
  if (!doubtful_row) return numbers;
  const std::string_view text = text_in(*doubtful_row);
  if (!(has_point && has_comma) && is_decimal_mark(mark_of(text))) return numbers;
  throw InputError(place(*doubtful_row),
                   fmt::format("'{}' is '{}', whose mark may separate thousands or decimals; save "
                               "it with no thousands separators, and with commas between cells and "
                               "points in numbers",
                               columns_[column], text));
}

std::vector<std::string> CsvSheet::read_texts(std::size_t column) const {
  std::vector<std::string> texts;
  texts.reserve(rows());
  for (std::size_t row = 0; row < rows(); ++row) {
    texts.emplace_back(cell(records_[first_record_ + row], column));
  }
  return texts;
}

std::string CsvSheet::content_digest() const {
  const std::size_t first_cell = records_[first_record_ - 1].first_cell;
  std::vector<std::uint32_t> lengths;
  lengths.reserve(cell_at_.size());
  for (std::size_t i = first_cell; i + 1 < cell_at_.size(); ++i) {
    lengths.push_back(cell_at_[i + 1] - cell_at_[i]);
  }
  return Digest()
      .add(std::string_view(text_).substr(cell_at_[first_cell]))
      .add_bytes(std::as_bytes(std::span(lengths)))
      .hex();
}

}  // namespace tickproof
