#include "python/bindings/convert.hpp"
#include "sim/analysis/cone_study.hpp"
#include "sim/geometry/fit.hpp"

namespace tickproof::python {
namespace {

/// A level that remembers how it was read.
struct LoadedLevel : Level {
  LoadedLevel(const LevelParams& params, Assets assets)
      : Level(load_triangles(params, assets)), source(params) {}
  LevelParams source;
};

std::shared_ptr<LoadedLevel> load_level(const py::dict& table) {
  LevelParams params;
  read_params(to_value(table), params);
  const WithoutGil released;
  return std::make_shared<LoadedLevel>(params, Assets());
}

py::array triangles_of(const py::object& self) {
  const Mesh& mesh = self.cast<const LoadedLevel&>().triangles();
  const py::array view(py::dtype::of<double>(), std::vector<std::size_t>{mesh.size(), 3, 3},
                       mesh.data(), self);
  view.attr("setflags")(false);
  return view;
}

/// The keywords of a query: the rule's, and those that say how to read its tables.
struct Keywords : Params {
  aim::Rule rule;
  TableFormat format;

  explicit Keywords(const py::dict& table) { read_params(to_value(table), *this); }
  void declare(Fields& fields) final {
    rule.declare(fields);
    format.declare(fields);
  }
  void validate() const final {
    rule.validate();
    format.validate();
  }
};

void require_fit(const LoadedLevel& level, const TableFormat& format, const Place& table,
                 std::span<const double> x, std::span<const double> y, std::span<const double> z) {
  require_same_north(level.source, format, table);
  if (format.allow_outside) return;
  std::vector<Vec3> points(x.size());
  for (std::size_t row = 0; row < points.size(); ++row) points[row] = {x[row], y[row], z[row]};
  require_inside(level, points, table);
}

aim::Gallery to_gallery(std::shared_ptr<LoadedLevel> level, const py::object& target_table,
                        const py::object& shot_table, const TableFormat& format,
                        bool with_intended) {
  const std::vector<std::string> landmarks = their_landmarks({"x", "y"}, format);
  ConvertedSheet target_sheet(to_sheet(target_table, landmarks), format);
  const ConvertedSheet shot_sheet(to_sheet(shot_table, landmarks), format);
  std::vector<std::string> headers = target_sheet.headers();
  headers.insert(headers.end(), shot_sheet.headers().begin(), shot_sheet.headers().end());
  format.check_renames(headers);
  if (format.feet) target_sheet.raise_from_feet(ActorSetup().size.z());
  aim::TargetTable targets(target_sheet);
  aim::ShotTable shots(shot_sheet, targets);
  if (with_intended) shots.read_intended(shot_sheet, targets);
  require_fit(*level, format, target_sheet.place(), target_sheet.numbers("x"),
              target_sheet.numbers("y"), target_sheet.numbers("z"));
  require_fit(*level, format, shot_sheet.place(), shots.x, shots.y, shots.z);
  return {.scenery = Scenery(std::move(level)),
          .targets = std::move(targets),
          .shots = std::move(shots)};
}

py::tuple query(std::shared_ptr<LoadedLevel> level, const py::object& targets,
                const py::object& shots, const py::dict& parameters, std::size_t workers) {
  const Keywords keywords(parameters);
  const aim::Gallery gallery = to_gallery(std::move(level), targets, shots, keywords.format, false);
  aim::Locks locks;
  {
    const WithoutGil released;
    locks = aim::query(gallery, keywords.rule, workers, interruptible());
  }
  return py::make_tuple(to_array(std::move(locks.target)), to_array(std::move(locks.point)));
}

/// The number of shots, and each rate's count of them for every cone.
py::tuple study(std::shared_ptr<LoadedLevel> level, const py::object& targets,
                const py::object& shots, const py::dict& parameters,
                std::array<std::vector<double>, 3> axes, std::size_t workers) {
  const Keywords keywords(parameters);
  const aim::Gallery gallery = to_gallery(std::move(level), targets, shots, keywords.format, true);
  std::vector<aim::OutcomeCounts> outcomes;
  {
    const WithoutGil released;
    outcomes = aim::study_cones(gallery, keywords.rule,
                                {std::move(axes[0]), std::move(axes[1]), std::move(axes[2])},
                                workers, interruptible());
  }
  const py::dict counts;
  for (aim::OutcomeCounts& outcome : outcomes)
    counts[py::str(outcome.rate_name)] = to_array(std::move(outcome.shots));
  return py::make_tuple(gallery.shots.size(), counts);
}

py::tuple wilson(const py::array_t<double, py::array::c_style | py::array::forcecast>& successes,
                 double trials) {
  std::vector<double> lows;
  std::vector<double> highs;
  for (const double count :
       std::span(successes.data(), static_cast<std::size_t>(successes.size()))) {
    const auto [low, high] = aim::wilson_interval(count, trials);
    lows.push_back(low);
    highs.push_back(high);
  }
  return py::make_tuple(to_array(std::move(lows)), to_array(std::move(highs)));
}

}  // namespace

void bind_aim(py::module_& module) {
  py::class_<LoadedLevel, std::shared_ptr<LoadedLevel>>(module, "Level")
      .def(py::init(&load_level))
      .def("triangles", &triangles_of)
      .def("digest", &Level::digest);
  module.def("aim_query", &query);
  module.def("aim_study", &study);
  module.def("aim_defaults", [] { return to_python(write_params(aim::Rule())); });
  module.def("wilson", &wilson);
  module.attr("aim_points") = aim::kPointNames;
}

}  // namespace tickproof::python
