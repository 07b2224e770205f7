#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace tickproof {

/// Makes room for `more` values. A large column asks for huge pages, as NumPy's arrays do: faulting
/// in small ones can take as long as the run itself.
template <class T>
void make_room(std::vector<T>& values, std::size_t more) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  const std::size_t needed = values.size() + more;
  if (needed <= values.capacity() || needed * sizeof(T) < kHugePage / 2) return;
  std::vector<T> larger;
  larger.reserve(std::max({needed, 2 * values.size(), 4 * kHugePage / sizeof(T)}));
#ifdef MADV_HUGEPAGE
  void* start = larger.data();
  std::size_t bytes = larger.capacity() * sizeof(T);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes, MADV_HUGEPAGE);  // Only advice, so a refusal does no harm.
  }
#endif
  larger.assign(values.begin(), values.end());
  values = std::move(larger);
}

}  // namespace tickproof
