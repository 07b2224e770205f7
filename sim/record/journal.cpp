#include "sim/record/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "sim/base/digest.hpp"
#include "sim/base/files.hpp"

namespace tickproof {
namespace {

struct Header {
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

struct stat status_of(int descriptor) {
  struct stat status{};
  ::fstat(descriptor, &status);
  return status;
}

}  // namespace

Journal::Journal(std::filesystem::path path, std::uint64_t key)
    : path_(std::move(path)), key_(key) {
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (descriptor_ < 0) throw_file_error("write", path_, errno);
  const int cause = ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
  // With no links, its last holder removed it between our opening and locking.
  if (cause == 0 && status_of(descriptor_).st_nlink > 0) return;
  ::close(descriptor_);
  if (cause != 0 && cause != EWOULDBLOCK) throw_file_error("lock", path_, cause);
  throw InputError(fmt::format("another sweep is writing {}; wait for it, or use another store",
                               path_.string()));
}

Journal::~Journal() {
  if (status_of(descriptor_).st_size == 0) ::unlink(path_.c_str());
  ::close(descriptor_);
}

void Journal::recover(const std::function<void(std::string_view)>& visit) {
  const std::string bytes = read_file(path_, std::string().max_size());
  std::string_view rest = bytes;
  for (Header header; rest.size() >= sizeof header;) {
    std::memcpy(&header, rest.data(), sizeof header);
    const std::string_view entry = rest.substr(sizeof header, header.size);
    if (entry.size() != header.size || hash_text(entry, key_) != header.checksum) break;
    visit(entry);
    rest.remove_prefix(sizeof header + entry.size());
  }
  cut_at(bytes.size() - rest.size());
}

void Journal::append(std::string_view entry) {
  const Header header{.size = entry.size(), .checksum = hash_text(entry, key_)};
  const std::string bytes =
      std::string(reinterpret_cast<const char*>(&header), sizeof header).append(entry);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0) throw_file_error("write", path_, errno);
    rest.remove_prefix(static_cast<std::size_t>(written));
  }
}

void Journal::cut_at(std::size_t size) {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0)
    throw_file_error("write", path_, errno);
}

}  // namespace tickproof
