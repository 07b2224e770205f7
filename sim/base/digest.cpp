#include "sim/base/digest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace tickproof {

Digest::Digest() : state_(XXH3_createState(), [](XXH3_state_s* state) { XXH3_freeState(state); }) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(state_.get());
}

Digest& Digest::add_bytes(std::span<const std::byte> bytes) {
  XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

Digest& Digest::add(std::string_view text) {
  return add(static_cast<double>(text.size())).add_bytes(std::as_bytes(std::span(text)));
}

std::string Digest::hex() const { return fmt::format("{:016x}", XXH3_64bits_digest(state_.get())); }

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

}  // namespace tickproof
