#include "bindings/view_options.h"

#include "base/error.h"

namespace bdg {
namespace {

/// A value within the options, and the path to it.
class Option {
 public:
  Option(val value, std::string path) : value_(std::move(value)), path_(std::move(path)) {}

  [[nodiscard]] bool isGiven() const { return !value_.isUndefined() && !value_.isNull(); }

  Option operator[](const std::string& name) const {
    if (isGiven() && value_.typeOf().as<std::string>() != "object") refuse("an object");
    return {isGiven() ? value_[name] : val::undefined(), path_.empty() ? name : path_ + '.' + name};
  }

  [[nodiscard]] std::string text() const { return val::global("String")(value_).as<std::string>(); }

  [[nodiscard]] double number(double least = 0, double most = kNoLimit) const {
    if (value_.isNumber() && value_.as<double>() >= least && value_.as<double>() <= most) return value_.as<double>();
    if (most == kNoLimit) refuse("a number of at least ", least);
    refuse("a number from ", least, " to ", most);
  }

  [[nodiscard]] int level() const {
    if (!value_.isNumber()) fail("invalid-level", "Level \"", text(), "\" is not a number from 1 to 10.");
    return checkedLevel(value_.as<double>());
  }

  /// Leaves `into` as it is if the option is not given.
  void read(auto& into, double least = 0, double most = kNoLimit) const {
    if (isGiven()) into = number(least, most);
  }

  /// Refuses all other names.
  void allowOnly(std::initializer_list<const char*> names) const {
    std::string known;
    for (const char* name : names) known += (known.empty() ? "" : ", ") + std::string(name);
    for (const std::string& key : keys()) {
      if (std::ranges::find(names, key) != names.end() || value_[key].isUndefined()) continue;
      fail("invalid-option", "The option ", path_, " cannot have \"", key, "\". Those known are ", known, ".");
    }
  }

  /// Calls `visit(key, option)` for each key of an object, or index of an array.
  void forEach(auto&& visit) const {
    for (const std::string& key : keys()) {
      if (const Option each = (*this)[key]; each.isGiven()) visit(val::global("Number")(key), each);
    }
  }

  void forEachLevel(auto&& visit) const {
    forEach([&](const val& key, const Option& each) { visit(checkedLevel(key.as<double>()), each); });
  }

  [[noreturn]] void refuse(const auto&... expected) const {
    fail("invalid-option", "The option ", path_, " is ", value_.isString() ? '"' + text() + '"' : text(),
         ", and must be ", expected..., ".");
  }

 private:
  [[nodiscard]] std::vector<std::string> keys() const {
    if (!isGiven()) return {};
    if (value_.typeOf().as<std::string>() != "object") refuse("an object or an array");
    return emscripten::vecFromJSArray<std::string>(val::global("Object").call<val>("keys", value_));
  }

  val value_;
  std::string path_;
};

}  // namespace

ViewOptions readViewOptions(const val& given) {
  const Option root(given, "");
  ViewOptions options;
  if (const Option style = root["style"]; style.isGiven()) {
    if (style.text() != "cells" && style.text() != "shell") style.refuse("'cells' or 'shell'");
    options.style = style.text() == "cells" ? TileKind::Boxes : TileKind::Shell;
  }
  if (root["level"].isGiven()) options.level = root["level"].level();
  root["slice"].read(options.slice, -1e6, 1e8);
  root["time"].read(options.time, -kNoLimit);

  root["unlimitedHeight"].read(options.unlimitedHeight, 1);

  const Option exaggeration = root["exaggeration"];
  exaggeration.allowOnly({"scale", "relativeHeight"});
  exaggeration["scale"].read(options.exaggeration.scale, 0, 1000);
  options.exaggeration.scale = std::max(options.exaggeration.scale, 1e-3);  // Or heights could not be told back.
  exaggeration["relativeHeight"].read(options.exaggeration.relativeHeight, -1e5, 1e5);

  if (const Option lattice = root["lattice"]; lattice.isGiven()) {
    lattice.allowOnly({"height", "level"});
    options.lattice = {lattice["height"].number(-1e6, 1e8)};
    if (lattice["level"].isGiven()) options.lattice->level = lattice["level"].level();
  }

  const Option lod = root["lod"];
  lod.allowOnly({"cellSize", "distances", "hysteresis"});
  lod["cellSize"].read(options.cellSize, 1e-9);
  lod["hysteresis"].read(options.hysteresis, 0, 10);
  lod["distances"].forEachLevel([&](int level, const Option& each) { each.read(options.distances[level]); });

  const Option budget = root["budget"];
  budget.allowOnly({"cells", "byLevel", "queue"});
  budget["cells"].read(options.budget[0]);
  budget["byLevel"].forEachLevel([&](int level, const Option& each) { each.read(options.budget[level]); });
  constexpr double kLongestQueue = 4096;
  if (budget["queue"].isGiven())
    options.queue = static_cast<size_t>(std::min(budget["queue"].number(1), kLongestQueue));

  const Option cache = root["cache"];
  cache.allowOnly({"tiles", "cells", "byLevel"});
  options.cachedCells[0] = kBudgetsCached * std::min(options.budget[0], 1e6);
  cache["tiles"].read(options.cachedTiles[0]);
  cache["cells"].read(options.cachedCells[0]);
  cache["byLevel"].forEachLevel([&](int level, const Option& each) {
    each.allowOnly({"tiles", "cells"});
    each["tiles"].read(options.cachedTiles[level]);
    each["cells"].read(options.cachedCells[level]);
  });

  const Option defer = root["deferWhileMoving"];
  defer.allowOnly({"levels", "idleMs"});
  if (defer["levels"].isGiven()) options.deferredLevels.reset();
  defer["levels"].forEach([&](const val& /*index*/, const Option& each) { options.deferredLevels.set(each.level()); });
  defer["idleMs"].read(options.idleMs, 0, 1e6);
  return options;
}

}  // namespace bdg
