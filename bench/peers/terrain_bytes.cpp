// Craters, lines and girder tests on a 4096x2048 map: plain loops over a byte a pixel, compiled for
// this CPU, beside tickproof's Terrain as it is shipped. Prints a line for each kind of work:
// its name and count, both times in seconds, and both answers.
#include <chrono>
#include <cstdio>
#include <random>

#include "sim/geometry/terrain_params.hpp"

namespace {

using tickproof::Pixel;
using tickproof::Stencil;
using tickproof::Terrain;

constexpr int kWidth = 4096;
constexpr int kHeight = 2048;

struct ByteMap {
  std::vector<std::uint8_t> pixels;

  std::int64_t crater(Pixel at, int radius) {
    int removed = 0;
    const int left = std::max(0, at.x - radius);
    const int right = std::min(kWidth - 1, at.x + radius);
    for (int y = std::max(0, at.y - radius); y <= std::min(kHeight - 1, at.y + radius); ++y) {
      std::uint8_t* row = &pixels[std::size_t{kWidth} * y];
      for (int x = left; x <= right; ++x) {
        if ((x - at.x) * (x - at.x) + (y - at.y) * (y - at.y) > radius * radius) continue;
        removed += row[x];
        row[x] = 0;
      }
    }
    return removed;
  }

  /// From centre to centre, 4-connected. The index of the first solid pixel, or -1.
  [[nodiscard]] std::int64_t line(Pixel from, Pixel to) const {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const int step_x = to.x < from.x ? -1 : 1;
    const int step_y = to.y < from.y ? -kWidth : kWidth;
    int index = from.y * kWidth + from.x;
    for (int steps = across + down, error = down - across; pixels[index] == 0; --steps) {
      if (steps == 0) return -1;
      index += error >= 0 ? step_y : step_x;
      error += error >= 0 ? -2 * across : 2 * down;
    }
    return index;
  }

  [[nodiscard]] bool overlaps(const ByteMap& mask, Pixel size, Pixel corner) const {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        if (mask.pixels[y * size.x + x] == 0) continue;
        if (pixels[(corner.y + y) * kWidth + corner.x + x] != 0) return true;
      }
    }
    return false;
  }
};

struct Timing {
  double seconds = 1e9;
  long long answer = 0;
};

/// The best of several runs of `work(map, i)` for each i, each on a fresh copy of the map.
template <class Map, class Work>
Timing best_of(const Map& original, std::size_t count, Work work) {
  using Clock = std::chrono::steady_clock;
  Timing best;
  for (int repeat = 0; repeat < 9; ++repeat) {
    Map map = original;  // NOLINT(performance-*): some work digs.
    best.answer = 0;
    const auto start = Clock::now();
    for (std::size_t i = 0; i < count; ++i) best.answer += work(map, i);
    best.seconds =
        std::min(best.seconds, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}

class Workloads {
 public:
  Workloads() {
    tickproof::TerrainParams params;
    params.generate.emplace().caves = 150;
    terrain_ = draw_terrain({kWidth, kHeight}, params, 1);
    bytes_.pixels = terrain_.bytes();
  }

  /// Each where a shot from above would land.
  void craters() {
    std::vector<Pixel> places;
    for (Terrain dug = terrain_; places.size() < 1000;) {
      const auto hit = dug.cast(Pixel{any_pixel().x, 0}.centre(), {0, kHeight});
      if (hit) dug.paint(Stencil::disc(48), places.emplace_back(hit->pixel), false);
    }
    report(
        "craters", places.size(),
        [&](Terrain& map, std::size_t i) { return map.paint(Stencil::disc(48), places[i], false); },
        [&](ByteMap& map, std::size_t i) { return map.crater(places[i], 48); });
  }

  /// From any empty pixel towards any pixel.
  void lines() {
    std::vector<std::pair<Pixel, Pixel>> ends;
    while (ends.size() < 10'000) {
      if (const Pixel from = any_pixel(); !terrain_.solid(from))
        ends.emplace_back(from, any_pixel());
    }
    report(
        "lines", ends.size(),
        [&](const Terrain& map, std::size_t i) {
          const auto [from, to] = ends[i];
          const auto hit = map.cast(from.centre(), to.centre() - from.centre());
          return hit ? hit->pixel.y * kWidth + hit->pixel.x : -1;
        },
        [&](const ByteMap& map, std::size_t i) { return map.line(ends[i].first, ends[i].second); });
  }

  /// Each centred on an empty pixel within a girder's range of the ground.
  void girders() {
    std::vector<Pixel> places;
    while (places.size() < 20'000) {
      const Pixel at = any_pixel();
      if (!terrain_.solid(at) && terrain_.cast(at.centre(), {0, 200})) places.push_back(at);
    }
    std::vector<Stencil> bars;
    std::vector<ByteMap> masks;
    const auto size_of = [](const Stencil& bar) {
      return Pixel{bar.most.x - bar.least.x + 1, bar.most.y - bar.least.y + 1};
    };
    for (const double angle : {0, 45, 90, 135}) {
      const Stencil& bar = bars.emplace_back(Stencil::bar(64, 8, angle));
      Terrain mask(size_of(bar).x, size_of(bar).y);
      mask.paint(bar, {-bar.least.x, -bar.least.y}, true);
      masks.push_back({mask.bytes()});
    }
    report(
        "girders", places.size(),
        [&](const Terrain& map, std::size_t i) {
          return map.overlaps(bars[i % 4], places[i]) ? i : 0;
        },
        [&](const ByteMap& map, std::size_t i) {
          const Stencil& bar = bars[i % 4];
          const Pixel corner{places[i].x + bar.least.x, places[i].y + bar.least.y};
          return map.overlaps(masks[i % 4], size_of(bar), corner) ? i : 0;
        });
  }

 private:
  /// Clear of the edges, so that the plain girder test need not clip.
  Pixel any_pixel() {
    constexpr int kMargin = 40;
    const auto x = static_cast<int>(random_() % (kWidth - 2 * kMargin));
    return {kMargin + x, kMargin + static_cast<int>(random_() % (kHeight - 2 * kMargin))};
  }

  template <class Ours, class Plain>
  void report(const char* name, std::size_t count, Ours ours, Plain plain) const {
    const Timing bits = best_of(terrain_, count, ours);
    const Timing bytes = best_of(bytes_, count, plain);
    std::printf("%s %zu %.9f %.9f %lld %lld\n", name, count, bits.seconds, bytes.seconds,
                bits.answer, bytes.answer);
  }

  Terrain terrain_;
  ByteMap bytes_;
  std::mt19937 random_;
};

}  // namespace

int main() {
  Workloads workloads;
  workloads.craters();
  workloads.lines();
  workloads.girders();
}
