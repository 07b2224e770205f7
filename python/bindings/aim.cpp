#include "python/bindings/convert.hpp"
#include "sim/analysis/aim/cone_study.hpp"
#include "sim/analysis/aim/shot_maker.hpp"
#include "sim/base/text.hpp"
#include "sim/geometry/fit.hpp"

namespace tickproof::python {
namespace {

LoadedLevel load_level(const py::dict& table) {
  LevelParams params;
  read_params(to_value(table), params);
  const WithoutGil released;
  Assets assets;
  return {.level = std::make_shared<const Level>(load_triangles(params, assets)), .source = params};
}

py::array triangles_of(const py::object& self) {
  const Mesh& mesh = self.cast<const LoadedLevel&>().level->triangles();
  const py::array view(py::dtype::of<double>(), std::vector<std::size_t>{mesh.size(), 3, 3},
                       mesh.data(), self);
  view.attr("setflags")(false);
  return view;
}

py::tuple pickled(const py::object& self) {
  return py::make_tuple(triangles_of(self),
                        to_python(write_params(self.cast<const LoadedLevel&>().source)));
}

LoadedLevel unpickled(const py::tuple& state) {
  const auto corners = state[0].cast<py::array_t<double, py::array::c_style>>();
  Mesh mesh(static_cast<std::size_t>(corners.size()) / 9);
  for (std::size_t i = 0; i < mesh.size(); ++i) {
    const double* first = corners.data() + 9 * i;
    mesh[i] = {.a = Vec3(first), .b = Vec3(first + 3), .c = Vec3(first + 6)};
  }
  LoadedLevel loaded;
  read_fields(to_value(state[1]), loaded.source);
  const WithoutGil released;
  loaded.level = std::make_shared<const Level>(std::move(mesh));
  return loaded;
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
  require_inside(*level.level, points, table);
}

ConvertedSheet converted(const py::object& table, const TableFormat& format) {
  return {to_sheet(table, their_landmarks({"x", "y"}, format)), format};
}

aim::Gallery to_gallery(const LoadedLevel& level, const py::object& target_table,
                        const ConvertedSheet& shot_sheet, const TableFormat& format,
                        bool with_intended) {
  ConvertedSheet target_sheet = converted(target_table, format);
  std::vector<std::string> headers = target_sheet.headers();
  headers.insert(headers.end(), shot_sheet.headers().begin(), shot_sheet.headers().end());
  format.check_renames(headers);
  if (format.feet) target_sheet.raise_from_feet(ActorSetup().size.z());
  aim::TargetTable targets(target_sheet);
  aim::ShotTable shots(shot_sheet, targets);
  if (with_intended) shots.read_intended(shot_sheet, targets);
  require_fit(level, format, target_sheet.place(), target_sheet.numbers("x"),
              target_sheet.numbers("y"), target_sheet.numbers("z"));
  require_fit(level, format, shot_sheet.place(), shots.x, shots.y, shots.z);
  return {
      .scenery = Scenery(level.level), .targets = std::move(targets), .shots = std::move(shots)};
}

py::tuple query(const LoadedLevel& level, const py::object& targets, const py::object& shots,
                const py::dict& parameters, std::size_t workers) {
  const Keywords keywords(parameters);
  const aim::Gallery gallery =
      to_gallery(level, targets, converted(shots, keywords.format), keywords.format, false);
  aim::Locks locks;
  {
    const WithoutGil released;
    locks = aim::query(gallery, keywords.rule, workers, interruptible());
  }
  return py::make_tuple(to_array(std::move(locks.target)), to_array(std::move(locks.point)));
}

/// A study whose tables have been read, ready to count any of its shots.
class ConeStudy {
 public:
  ConeStudy(const LoadedLevel& level, const py::object& targets, const py::object& shots,
            const py::dict& keywords, std::array<std::vector<double>, 3> axes,
            const std::optional<std::string>& by, bool infers_intended)
      : keywords_(keywords),
        grid_{std::move(axes[0]), std::move(axes[1]), std::move(axes[2])},
        infers_intended_(infers_intended) {
    const ConvertedSheet sheet = converted(shots, keywords_.format);
    gallery_ = to_gallery(level, targets, sheet, keywords_.format, !infers_intended);
    if (sheet.rows() == 0) throw InputError("a cone study needs at least one shot");
    groups_ = {{.turns = {.end = sheet.rows()}}};
    if (by) {
      const std::string key = column_key(*by);
      if (!sheet.has(key)) {
        throw InputError(sheet.place(), "there is no column '" + *by + "' to split by" +
                                            suggestion(key, sheet.columns()));
      }
      groups_ = aim::group_shots(*gallery_, sheet.texts(key));
    }
    aim::check_cones(grid_, groups_.size());
  }

  /// Each group's label, and the turns at which its shots start and end.
  [[nodiscard]] py::list groups() const {
    py::list all;
    for (const aim::ShotGroup& group : groups_)
      all.append(py::make_tuple(group.label, group.turns.first, group.turns.end));
    return all;
  }

  /// Each rate's count of those shots, for every cone.
  [[nodiscard]] py::dict count(std::size_t first, std::size_t end, std::size_t workers) const {
    std::vector<aim::OutcomeCounts> outcomes;
    {
      const WithoutGil released;
      outcomes = aim::study_cones(
          *gallery_, {.first = first, .end = end}, keywords_.rule, grid_,
          {.infers_intended = infers_intended_, .workers = workers, .progress = interruptible()});
    }
    const py::dict counts;
    for (aim::OutcomeCounts& outcome : outcomes)
      counts[py::str(outcome.rate_name)] = to_array(std::move(outcome.shots));
    return counts;
  }

 private:
  Keywords keywords_;
  aim::ConeGrid grid_;
  bool infers_intended_;
  std::optional<aim::Gallery> gallery_;
  std::vector<aim::ShotGroup> groups_;
};

/// The shots' columns, and the names that `intended` counts in.
py::tuple make_shots(const LoadedLevel& level, const py::object& target_table,
                     const py::dict& parameters) {
  aim::ShotRecipe recipe;
  read_params(to_value(parameters), recipe);
  const aim::TargetTable targets(*to_sheet(target_table, {"x", "y"}));
  aim::MadeShots made;
  {
    const WithoutGil released;
    made = aim::make_shots(Scenery(level.level), targets, recipe, interruptible());
  }
  const py::dict columns;
  for (const auto& [name, values] : {std::pair("x", &made.x),
                                     {"y", &made.y},
                                     {"z", &made.z},
                                     {"yaw", &made.yaw},
                                     {"pitch", &made.pitch},
                                     {"frame", &made.frame}}) {
    if (!values->empty()) columns[name] = to_array(std::move(*values));
  }
  return py::make_tuple(columns, to_array(std::move(made.intended)), targets.names());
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
  py::class_<LoadedLevel>(module, "Level")
      .def(py::init(&load_level))
      .def(py::pickle(&pickled, &unpickled))
      .def("triangles", &triangles_of)
      .def("digest", [](const LoadedLevel& loaded) { return loaded.level->digest(); });
  module.def("aim_query", &query);
  py::class_<ConeStudy>(module, "ConeStudy")
      .def(py::init<const LoadedLevel&, const py::object&, const py::object&, const py::dict&,
                    std::array<std::vector<double>, 3>, const std::optional<std::string>&, bool>())
      .def("groups", &ConeStudy::groups)
      .def("count", &ConeStudy::count);
  module.def("aim_shots", &make_shots);
  module.def("aim_defaults", [] { return to_python(write_params(aim::Rule())); });
  module.def("wilson", &wilson);
  module.attr("aim_points") = aim::kPointNames;
}

}  // namespace tickproof::python
