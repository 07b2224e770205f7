#include "sim/run/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>

namespace tickproof {

std::size_t worker_count(std::size_t requested) {
  if (requested == 1) return 1;
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return requested == 0 ? cores : std::min(requested, cores);
}

void parallel_for(std::size_t items, std::size_t workers,
                  const std::function<void(std::size_t, std::size_t)>& work) {
  workers = std::min(worker_count(workers), items);
  std::atomic<std::size_t> next = 0;
  const auto take_items = [&](std::size_t worker) {
    try {
      for (std::size_t item = next++; item < items; item = next++) work(item, worker);
    } catch (...) {
      next = items;
      throw;
    }
  };
  if (workers <= 1) {
    take_items(0);
    return;
  }
  tbb::task_arena(static_cast<int>(workers)).execute([&] {
    tbb::task_group group;
    // Isolated, so that a thread waiting on Embree's own tasks does not start a second worker.
    const auto isolated = [&](std::size_t worker) {
      tbb::this_task_arena::isolate([&] { take_items(worker); });
    };
    for (std::size_t worker = 1; worker < workers; ++worker)
      group.run([&, worker] { isolated(worker); });
    group.run_and_wait([&] { isolated(0); });
  });
}

}  // namespace tickproof
