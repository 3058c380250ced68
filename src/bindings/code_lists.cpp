// Calls on many codes. Lists cross in chunks of bytes, as web/codes/lists.ts says.

#include "bindings/geosot_list.h"
#include "bindings/guard.h"
#include "code/code_list.h"
#include "code/code_reader.h"
#include "code/hierarchy.h"
#include "code/text_code.h"

namespace bdg {
namespace {

// Shared with web/.
constexpr size_t kCodesInChunk = 2048;

size_t countOf(const val& list) { return list[0].as<size_t>(); }

/// Calls `visit(firstIndex, cells)`, with room for the cells of each chunk in turn.
void forEachChunk(size_t count, const std::function<void(size_t, std::span<Cell>)>& visit) {
  std::vector<Cell> cells(std::min(count, kCodesInChunk));
  for (size_t first = 0; first < count; first += kCodesInChunk) {
    visit(first, std::span(cells).first(std::min(count - first, kCodesInChunk)));
  }
}

void readList(const val& list, auto&& take) {
  forEachChunk(countOf(list), [&](size_t first, std::span<Cell> cells) {
    const std::vector<uint8_t> bytes = toVector<uint8_t>(list[1 + first / kCodesInChunk]);
    readCodes({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, first, cells);
    take(first, cells);
  });
}

val writeList(size_t count, auto&& fill) {
  val list = val::array();
  list.set(0, count);
  forEachChunk(count, [&](size_t first, std::span<Cell> cells) {
    fill(first, cells);
    list.set(1 + first / kCodesInChunk, copyOf(writeCodes(cells)));
  });
  return list;
}

CellKeys keysOf(const val& list) {
  CellKeys keys(countOf(list));
  readList(list, [&](size_t first, std::span<Cell> cells) {
    for (const Cell& cell : cells) keys[first++] = CellKey(cell);
  });
  return keys;
}

val listOf(const CellKeys& keys) {
  return writeList(keys.size(), [&](size_t first, std::span<Cell> cells) {
    for (Cell& cell : cells) cell = keys[first++].cell();
  });
}

val encodeMany(const val& coordinates, size_t count, double level, size_t dimensions) {
  const int checked = checkedLevel(level);
  return writeList(count, [&](size_t first, std::span<Cell> cells) {
    const val some = coordinates.call<val>("subarray", first * dimensions, (first + cells.size()) * dimensions);
    findCells(toVector<double>(some), checked, first, cells);
  });
}

void decodeMany(const val& list, const val& out) {
  constexpr size_t kNumbers = sizeof(CellSides) / sizeof(double);
  readList(list, [&](size_t first, std::span<Cell> cells) {
    std::vector<CellSides> sides(cells.size());
    std::ranges::transform(cells, sides.begin(), sidesOf);
    out.call<void>("set", viewOf<double>({&sides[0].west, kNumbers * sides.size()}), kNumbers * first);
  });
}

val children(const std::string& code) {
  const std::vector<Cell> all = childrenOf(parseCode(code));
  return writeList(all.size(), [&](size_t first, std::span<Cell> cells) {
    std::ranges::copy(std::span(all).subspan(first, cells.size()), cells.begin());
  });
}

val compactCodes(const val& codes) { return listOf(compact(keysOf(codes))); }
val uncompactCodes(const val& codes, double level) { return listOf(uncompact(keysOf(codes), checkedLevel(level))); }

template <auto Operation>
val combine(const val& a, const val& b) {
  CellKeys first = keysOf(a);
  return listOf(Operation(std::move(first), keysOf(b)));
}

val toGeoSotList(const val& list) {
  std::vector<uint32_t> halves;
  std::vector<uint32_t> heights;
  std::vector<uint8_t> levels;
  std::optional<Cell> first;
  readList(list, [&](size_t index, std::span<Cell> cells) {
    for (const Cell& cell : cells) {
      if (!first) first = cell;
      if (cell.hasHeight != first->hasHeight) checkDimensions(CellKey(*first), CellKey(cell));
      GeoSot64 twin;
      naming("Code", index++, [&] { twin = toGeoSot64(cell); });
      for (const uint64_t half : {twin.code, twin.code >> 32}) halves.push_back(static_cast<uint32_t>(half));
      if (twin.height) heights.push_back(*twin.height);
      levels.push_back(static_cast<uint8_t>(twin.level));
    }
  });
  val packed = val::object();
  packed.set("halves", copyOf(halves));
  packed.set("heights", copyOf(heights));
  packed.set("levels", copyOf(levels));
  return packed;
}

val fromGeoSotList(const val& packed) {
  const GeoSotList cells(packed);
  return listOf(fromGeoSot64(cells.size(), std::cref(cells)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(codeLists) {
  using emscripten::function;
  function("encodeMany", guarded<&encodeMany>);
  function("decodeMany", guarded<&decodeMany>);
  function("children", guarded<&children>);
  function("compact", guarded<&compactCodes>);
  function("uncompact", guarded<&uncompactCodes>);
  function("union", guarded<&combine<&unionOf>>);
  function("intersection", guarded<&combine<&intersectionOf>>);
  function("difference", guarded<&combine<&differenceOf>>);
  function("toGeoSOT64", guarded<&toGeoSotList>);
  function("fromGeoSOT64", guarded<&fromGeoSotList>);
}

}  // namespace bdg
