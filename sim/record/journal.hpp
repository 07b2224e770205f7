#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

namespace tickproof {

/// A file of entries that only grows, so that a killed writer can damage only the last one.
class Journal {
 public:
  /// Locks it, or throws an InputError if someone else has. Entries written under another `key`
  /// count as damaged.
  Journal(std::filesystem::path path, std::uint64_t key);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  /// Removes the file if it is empty.
  ~Journal();

  /// Visits the entries up to the first damaged one, and drops the rest.
  void recover(const std::function<void(std::string_view entry)>& visit);
  void append(std::string_view entry);
  void clear() { cut_at(0); }

 private:
  void cut_at(std::size_t size);

  std::filesystem::path path_;
  std::uint64_t key_;
  int descriptor_ = -1;
};

}  // namespace tickproof
