#pragma once

#include <map>
#include <string>

#include "sim/base/params.hpp"

namespace tickproof {

/// The files that a scenario reads. All reading goes through here, so that a run can say what it
/// depends on, and can be sent to a machine that does not share the disk.
class Assets {
 public:
  using Bundle = std::map<std::string, std::string>;  ///< Bytes by resolved path.

  Assets() = default;
  /// Reads from `bundle` where it has the file, and otherwise from the disk.
  explicit Assets(std::shared_ptr<const Bundle> bundle) : bundle_(std::move(bundle)) {}

  std::string read(const FilePath& path, std::size_t most_bytes = limits::kDataBytes);

  /// Depends on all that `other` has read, without reading it again.
  void include(const Assets& other);

  /// Records a digest of what was loaded from `path`: of its content, so line ends do not matter.
  void note_digest(const FilePath& path, std::string digest);

  /// Resolved paths, in the order first read.
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
  /// By path as written.
  [[nodiscard]] const std::map<std::string, std::string>& digests() const { return digests_; }
  /// Every file read so far.
  [[nodiscard]] Bundle bundle() const;

 private:
  std::shared_ptr<const Bundle> bundle_;
  std::vector<std::string> paths_;
  std::map<std::string, std::string> digests_;
};

/// A path from the command line or Python, relative to the working folder.
inline FilePath given_path(const std::string& path) { return {.written = path, .resolved = path}; }

}  // namespace tickproof
