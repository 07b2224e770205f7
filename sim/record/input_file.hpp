#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "sim/base/value.hpp"
#include "sim/record/text_heap.hpp"

namespace tickproof::hdf5 {

/// An HDF5 file that may be foreign or damaged. All reading goes inside `guarded`.
class InputFile {
 public:
  /// `content` is "result" or "sweep", for messages.
  InputFile(const std::filesystem::path& path, std::string content);

  /// Holds the library's lock, and turns its failures into an InputError that names the file.
  void guarded(const std::function<void()>& work) const;

  [[nodiscard]] hid_t root() const { return file_; }
  /// Refuses a file with no `format_version`, or a later one.
  void require_version(std::int64_t newest) const;
  [[noreturn]] void refuse_as_foreign() const;

  /// Null if it is missing, or is not one number or text.
  [[nodiscard]] Value attribute(hid_t object, const char* name) const;
  [[nodiscard]] std::string text_attribute(hid_t object, const char* name,
                                           const char* otherwise = "") const;
  [[nodiscard]] Value attributes(hid_t object) const;

  /// Fills `into`, which has room for just the selected values.
  void read(hid_t dataset, hid_t in_memory, hid_t in_file, Column& into, TextPool& texts) const;

 private:
  /// Reads an attribute's or a dataset's values, as `type`, into `data`.
  using ReadAs = std::function<herr_t(hid_t type, void* data)>;

  template <class Take>
  void read_texts(hid_t type, std::size_t count, const ReadAs& read_as, Take take) const;

  Place place_;
  std::string content_;
  Handle file_;
  mutable std::optional<TextHeap> heap_;
};

/// In the order written, where the file keeps it.
std::vector<std::string> members_of(hid_t group);

/// An empty list of what the dataset holds.
Column::Values values_for(hid_t dataset);

}  // namespace tickproof::hdf5
