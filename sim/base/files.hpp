#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/base/error.hpp"

namespace tickproof {

/// A whole file's bytes. An error is reported at `asked_at`, the place that named the file.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes,
                      const Place& asked_at = {});

/// UTF-8 bytes without their byte-order mark. Refuses any other encoding, naming the line.
std::string_view utf8_text(std::string_view bytes, const std::string& file);

/// Whether a file starts as the stand-in that Git leaves for one kept in LFS.
bool is_lfs_pointer(std::string_view bytes);

/// A SystemError if the machine is at fault (a full disk), else an InputError (a wrong path).
[[noreturn]] void throw_file_error(std::string_view action, const std::filesystem::path& path,
                                   int error_number, const Place& asked_at = {});

void make_folders(const std::filesystem::path& folder);

/// A file written beside its destination and renamed into place, so no reader sees half of it.
/// Its fixed name is locked: writers take turns, and each reuses what a killed one left.
class PendingFile {
 public:
  explicit PendingFile(const std::filesystem::path& destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Removes what a killed writer of `destination` left, if anything.
  static void clear_leftover(const std::filesystem::path& destination);

  /// Where to write, for a library that opens files itself.
  [[nodiscard]] const std::filesystem::path& path() const { return partial_; }
  void append(std::string_view bytes);
  void commit();

 private:
  std::filesystem::path given_;
  std::filesystem::path destination_;
  std::filesystem::path partial_;
  int descriptor_ = -1;
  bool committed_ = false;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace tickproof
