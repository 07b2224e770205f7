#include "sim/geometry/terrain_params.hpp"

#include "sim/base/fields.hpp"
#include "sim/base/random.hpp"

namespace tickproof {
namespace {

/// The first solid row of each column: smooth noise, in octaves that halve in length and height.
std::vector<int> skyline(const Terrain& terrain, const TerrainGenerator& shape, Random& random) {
  constexpr std::array kWeights{8.0 / 15, 4.0 / 15, 2.0 / 15, 1.0 / 15};
  std::vector<double> noise(terrain.width());
  double wavelength = shape.wavelength;
  for (const double weight : kWeights) {
    std::vector<double> knots(static_cast<std::size_t>(terrain.width() / wavelength) + 2);
    for (double& knot : knots) knot = random.uniform(-weight, weight);
    for (int x = 0; x < terrain.width(); ++x) {
      const auto knot = static_cast<std::size_t>(x / wavelength);
      const double along = x / wavelength - static_cast<double>(knot);
      noise[x] += knots[knot] + (knots[knot + 1] - knots[knot]) * along * along * (3 - 2 * along);
    }
    wavelength /= 2;
  }
  std::vector<int> tops;
  tops.reserve(noise.size());
  for (const double offset : noise) {
    const double depth = std::clamp(shape.ground + shape.hills * offset, 0.0, 1.0);
    tops.push_back(terrain.height() - static_cast<int>(depth * terrain.height()));
  }
  return tops;
}

void fill_below(const std::vector<int>& tops, Terrain& terrain) {
  for (int left = 0; left < terrain.width(); left += Terrain::kTile) {
    std::vector<Terrain::Word> starting(terrain.height() + 1);
    for (int x = left; x < std::min(left + Terrain::kTile, terrain.width()); ++x) {
      starting[tops[x]] |= Terrain::Word{1} << static_cast<unsigned>(x - left);
    }
    Terrain::Word bits = 0;
    for (int y = 0; y < terrain.height(); ++y) {
      bits |= starting[y];
      terrain.fill_word({left, y}, bits);
    }
  }
}

void dig_caves(const std::vector<int>& tops, const TerrainGenerator& shape, Random& random,
               Terrain& terrain) {
  constexpr int kDiscsInACave = 16;
  constexpr double kMostBend = 25;  // Degrees from one disc to the next.
  for (int cave = 0; cave < shape.caves; ++cave) {
    const std::size_t x = random.below(tops.size());
    Vec2 place(static_cast<double>(x), random.uniform(tops[x], terrain.height()));
    double angle = random.uniform(0, 360);
    for (int disc = 0; disc < kDiscsInACave; ++disc) {
      const double radius = shape.cave_radius * random.uniform(0.7, 1);
      terrain.paint(Stencil::disc(radius), Pixel::at(place), false);
      angle += random.uniform(-kMostBend, kMostBend);
      place += heading(angle) * (shape.cave_radius / 2);
    }
  }
}

/// The pixels of the map whose centres lie from `min` up to, but not on, `max`.
Stencil stencil_of(const TerrainRect& rect, const Terrain& terrain) {
  const auto first_from = [](double edge, int size) {
    return static_cast<int>(std::clamp<double>(std::ceil(edge - 0.5), 0, size));
  };
  return Stencil::rectangle(
      {first_from(rect.min.x(), terrain.width()), first_from(rect.min.y(), terrain.height())},
      {first_from(rect.max.x(), terrain.width()) - 1,
       first_from(rect.max.y(), terrain.height()) - 1});
}

}  // namespace

void TerrainRect::declare(Fields& fields) {
  fields.add("min", min, "pixels", "Its top left pixel.").is(Geometry::point).required();
  fields.add("max", max, "pixels", "Its bottom right corner: this row and column are left out.")
      .is(Geometry::point)
      .required();
  fields.add("solid", solid, "", "False cuts a hole.");
}

void TerrainRect::validate() const {
  require(min.x() < max.x() && min.y() < max.y(), "max",
          "must be greater than 'min' on both axes, since its own row and column are left out");
}

void TerrainDisc::declare(Fields& fields) {
  fields.add("centre", centre, "pixels", "Its middle pixel.").is(Geometry::point).required();
  fields.add("radius", radius, "pixels", "It holds the pixels at most this far from that one.")
      .between(0, Terrain::kMostSide)
      .required();
  fields.add("solid", solid, "", "False cuts a hole.");
}

void TerrainGenerator::declare(Fields& fields) {
  fields.add("seed", seed, "", "Default: the scenario's seed.").between(-0x1p63, 0x1p63);
  fields.add("ground", ground, "", "The mean depth of the ground, as a share of the map's height.")
      .between(0, 1);
  fields.add("hills", hills, "", "The most that it varies from that, as the same share.")
      .between(0, 1);
  fields.add("wavelength", wavelength, "pixels", "The width of the broadest slopes.").at_least(8);
  fields.add("caves", caves, "", "How many winding tunnels to cut.").between(0, 10'000);
  fields.add("cave_radius", cave_radius, "pixels", "Their greatest half-width.").between(1, 256);
}

void TerrainParams::declare(Fields& fields) {
  fields.add("image", image, "", "A PNG of any kind, in place of `size`.");
  fields.add("solid", solid, "", "Which of its pixels are solid. Default: by its transparency.")
      .one_of({"alpha", "dark", "light"});
  fields.add("size", size, "pixels", "[width, height] of a map that starts empty.").at_least(1);
  fields.add("generate", generate, "", "Seeded hills and caves, drawn first.");
  fields.add("rect", rect, "", "Rectangles, drawn next, in order.");
  fields.add("disc", disc, "", "Discs, drawn last, in order.");
}

void TerrainParams::validate() const {
  require(size || !image.empty(), "", "a pixel world needs a [terrain] with 'image' or 'size'");
  if (!size) return;
  require(image.empty(), "size", "cannot be given together with 'image'");
  require(!solid, "solid", "applies only to an 'image'");
  require(Pixel::at(*size).corner() == *size || size->maxCoeff() > Terrain::kMostSide, "size",
          "must be whole numbers");
  const std::string refusal = Terrain::size_refusal(size->x(), size->y());
  require(refusal.empty(), "size", refusal);
}

Terrain load_canvas(const TerrainParams& params, Assets& assets) {
  if (params.size) return {Pixel::at(*params.size).x, Pixel::at(*params.size).y};
  Terrain terrain = terrain_from_png(assets.read(params.image), params.solid,
                                     Place::named(params.image.resolved));
  assets.note_digest(params.image, terrain.digest());
  return terrain;
}

Terrain draw_terrain(Terrain canvas, const TerrainParams& params, std::int64_t seed) {
  if (params.generate) {
    Random random(params.generate->seed.value_or(seed), "terrain");
    const std::vector<int> tops = skyline(canvas, *params.generate, random);
    fill_below(tops, canvas);
    dig_caves(tops, *params.generate, random, canvas);
  }
  for (const TerrainRect& rect : params.rect) {
    canvas.paint(stencil_of(rect, canvas), {}, rect.solid);
  }
  for (const TerrainDisc& disc : params.disc) {
    canvas.paint(Stencil::disc(disc.radius), Pixel::at(disc.centre), disc.solid);
  }
  return canvas;
}

}  // namespace tickproof
