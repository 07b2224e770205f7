#include "sim/geometry/stencil.hpp"

#include "sim/base/angles.hpp"

namespace tickproof {

Stencil Stencil::disc(double radius) {
  const int reach = static_cast<int>(radius);
  const auto limit = static_cast<double>(static_cast<std::int64_t>(radius * radius));
  Stencil disc = rectangle({-reach, -reach}, {reach, reach});
  for (int dy = 0; dy <= reach; ++dy) {
    // The root of a whole number never rounds up to the next whole number.
    const int half = static_cast<int>(std::sqrt(limit - static_cast<double>(dy) * dy));
    disc.rows[reach - dy] = {-half, half};
    disc.rows[reach + dy] = {-half, half};
  }
  return disc;
}

Stencil Stencil::rectangle(Pixel least, Pixel most) {
  if (most.x < least.x || most.y < least.y) return {};
  return {least, most, std::vector<Row>(most.y - least.y + 1, {least.x, most.x})};
}

Stencil Stencil::bar(double length, double thickness, double angle) {
  const Vec2 along = heading(-angle);
  const Vec2 across(-along.y(), along.x());
  const auto within = [](double offset, double size) {
    return -size / 2 <= offset && offset < size / 2;
  };
  const Vec2 half = (along.cwiseAbs() * length + across.cwiseAbs() * thickness) / 2;
  Stencil bar{.least = Pixel::at(-half), .most = Pixel::at(half)};
  for (int y = bar.least.y; y <= bar.most.y; ++y) {
    Row& row = bar.rows.emplace_back(Row{bar.most.x + 1, bar.least.x - 1});
    for (int x = bar.least.x; x <= bar.most.x; ++x) {
      const Vec2 centre = Pixel{x, y}.centre();
      if (!within(centre.dot(along), length) || !within(centre.dot(across), thickness)) continue;
      row = {std::min(row.first, x), x};
    }
  }
  return bar;
}

bool Stencil::overlaps(Pixel at, const Vec2& low, const Vec2& high) const {
  int y = at.y + least.y;
  for (const Row& row : rows) {
    if (row.first <= row.last && y < high.y() && low.y() < y + 1 && at.x + row.first < high.x() &&
        low.x() < at.x + row.last + 1) {
      return true;
    }
    ++y;
  }
  return false;
}

}  // namespace tickproof
