#include "sim/base/assets.hpp"

#include <algorithm>

#include "sim/base/files.hpp"

namespace tickproof {
namespace {

void add_once(std::vector<std::string>& paths, const std::string& path) {
  if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
}

}  // namespace

std::string Assets::read(const FilePath& path, std::size_t most_bytes) {
  add_once(paths_, path.resolved);
  if (bundle_ && bundle_->contains(path.resolved)) return bundle_->at(path.resolved);
  return read_file(path.resolved, most_bytes, path.place);
}

void Assets::include(const Assets& other) {
  for (const std::string& path : other.paths_) add_once(paths_, path);
  for (const auto& [path, digest] : other.digests_) note_digest(given_path(path), digest);
}

void Assets::note_digest(const FilePath& path, std::string digest) {
  // Under `extends`, files in two folders can be written alike, and a change to either must show.
  std::string& known = digests_[path.written];
  if (known.find(digest) != std::string::npos) return;
  known = known.empty() ? std::move(digest) : known + ' ' + digest;
}

Assets::Bundle Assets::bundle() const {
  Assets reader(bundle_);
  Bundle files;
  for (const std::string& path : paths_) files[path] = reader.read(given_path(path));
  return files;
}

}  // namespace tickproof
