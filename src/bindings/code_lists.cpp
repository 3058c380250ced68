// Calls on many codes. Lists cross in chunks of bytes, as web/codes/lists.ts says.

#include "bindings/geosot_list.h"
#include "bindings/guard.h"
#include "code/code_reader.h"
#include "code/hierarchy.h"
#include "code/text_code.h"

namespace bdg {
namespace {

// Shared with web/.
constexpr size_t kCodesInChunk = 4096;

size_t countOf(const val& list) { return list["count"].as<size_t>(); }

void forEachCell(const val& list, const std::function<void(const Cell&)>& visit) {
  const size_t count = countOf(list);
  size_t index = 0;
  for (size_t chunk = 0; index < count; ++chunk) {
    const std::vector<uint8_t> bytes = toVector<uint8_t>(list["chunks"][chunk]);
    const size_t end = std::min(index + kCodesInChunk, count);
    std::string_view rest(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (; index < end; ++index) {
      // If a code holds a NUL itself, the last takes what is left over, and is refused.
      const std::string_view code = rest.substr(0, index + 1 < end ? rest.find('\0') : rest.size());
      rest.remove_prefix(std::min(code.size() + 1, rest.size()));
      naming("Code", index, [&] { visit(parseCode(code)); });
    }
  }
}

CellKeys keysOf(const val& list) {
  CellKeys keys;
  keys.reserve(countOf(list));
  forEachCell(list, [&](const Cell& cell) { keys.emplace_back(cell); });
  return keys;
}

val listOf(size_t count, const std::function<Cell(size_t)>& cellAt) {
  val chunks = val::array();
  std::vector<uint8_t> bytes;
  for (size_t index = 0; index < count;) {
    const size_t end = std::min(index + kCodesInChunk, count);
    bytes.resize((end - index) * (kLongestCode + 1));
    char* const first = reinterpret_cast<char*>(bytes.data());
    char* next = first;
    for (; index < end; ++index) {
      char* const length = next;
      next = writeCode(cellAt(index), length + 1);
      *length = static_cast<char>(next - length - 1);
    }
    chunks.call<void>("push", viewOf<uint8_t>(std::span(bytes).first(next - first)).call<val>("slice"));
  }
  val list = val::object();
  list.set("count", count);
  list.set("chunks", chunks);
  return list;
}

val listOf(const CellKeys& keys) {
  return listOf(keys.size(), [&](size_t i) { return keys[i].cell(); });
}

val encodeMany(const val& coordinates, double level, size_t dimensions) {
  const int checked = checkedLevel(level);
  const bool hasHeight = dimensions == 3;
  std::vector<double> numbers;
  return listOf(coordinates["length"].as<size_t>() / dimensions, [&](size_t i) {
    if (i % kCodesInChunk == 0) {
      numbers = toVector<double>(coordinates.call<val>("subarray", i * dimensions, (i + kCodesInChunk) * dimensions));
    }
    const double* position = &numbers[i % kCodesInChunk * dimensions];
    Cell cell;
    naming("Position", i,
           [&] { cell = cellAt({position[0], position[1], hasHeight ? position[2] : 0}, checked, hasHeight); });
    return cell;
  });
}

void decodeMany(const val& list, const val& out) {
  constexpr size_t kNumbers = sizeof(CellSides) / sizeof(double);
  std::vector<CellSides> sides;
  const size_t count = countOf(list);
  size_t done = 0;
  forEachCell(list, [&](const Cell& cell) {
    sides.push_back(sidesOf(cell));
    if (sides.size() < kCodesInChunk && done + sides.size() < count) return;
    out.call<void>("set", viewOf<double>({&sides[0].west, kNumbers * sides.size()}), kNumbers * done);
    done += sides.size();
    sides.clear();
  });
}

val children(const std::string& code) {
  const std::vector<Cell> cells = childrenOf(parseCode(code));
  return listOf(cells.size(), [&](size_t i) { return cells[i]; });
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
  forEachCell(list, [&](const Cell& cell) {
    if (!first) first = cell;
    if (cell.hasHeight != first->hasHeight) checkDimensions(CellKey(*first), CellKey(cell));
    const GeoSot64 twin = toGeoSot64(cell);
    for (const uint64_t half : {twin.code, twin.code >> 32}) halves.push_back(static_cast<uint32_t>(half));
    if (twin.height) heights.push_back(*twin.height);
    levels.push_back(static_cast<uint8_t>(twin.level));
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
