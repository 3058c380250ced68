// Calls on many codes. Lists cross in chunks of bytes, as web/codes/lists.ts says.

#include "bindings/code_lists.h"

#include "bindings/geosot_list.h"
#include "bindings/guard.h"
#include "code/code_list.h"
#include "code/code_reader.h"
#include "code/hierarchy.h"

namespace bdg {
namespace {

// Shared with web/.
constexpr size_t kCodesInChunk = 2048;

size_t countOf(const val& source) { return source["count"].as<size_t>(); }

/// Fills a `CodeSink` of web/codes/lists.ts. `write(first, count, out)` is as `writeCodes`.
void writeList(const val& sink, size_t count, const std::function<char*(size_t, size_t, char*)>& write) {
  sink.call<void>("reserve", count);
  std::vector<char> text(std::min(count, kCodesInChunk) * kBytesForCode);
  for (size_t first = 0; first < count; first += kCodesInChunk) {
    const char* end = write(first, std::min(count - first, kCodesInChunk), text.data());
    sink.call<void>("add",
                    viewOf<uint8_t>({reinterpret_cast<uint8_t*>(text.data()), static_cast<size_t>(end - text.data())}));
  }
}

void writeKeys(const val& sink, const CellKeys& keys) {
  writeList(sink, keys.size(),
            [&](size_t first, size_t count, char* out) { return writeCodes({&keys[first], count}, out); });
}

CellKeys keysOf(std::initializer_list<val> sources) {
  size_t count = 0;
  for (const val& source : sources) count += countOf(source);
  CellKeys keys;
  keys.reserve(count);
  for (const val& source : sources) {
    readList(source, [&](size_t, std::span<const CellKey> some) { keys.insert(keys.end(), some.begin(), some.end()); });
  }
  return keys;
}

void encodeMany(const val& sink, const val& coordinates, double level, size_t dimensions) {
  const int checked = checkedLevel(level);
  writeList(sink, coordinates["length"].as<size_t>() / dimensions, [&](size_t first, size_t count, char* out) {
    const val some = coordinates.call<val>("subarray", first * dimensions, (first + count) * dimensions);
    return writeCodesAt(toVector<double>(some), dimensions, checked, first, out);
  });
}

void decodeMany(const val& source, const val& out) {
  constexpr size_t kNumbers = sizeof(CellSides) / sizeof(double);
  readList(source, [&](size_t first, std::span<const CellKey> keys) {
    std::vector<CellSides> sides(keys.size());
    std::ranges::transform(keys, sides.begin(), [](CellKey key) { return sidesOf(key.cell()); });
    out.call<void>("set", viewOf<double>({&sides[0].west, kNumbers * sides.size()}), kNumbers * first);
  });
}

void children(const val& sink, const std::string& code) {
  CellKeys keys;
  for (const Cell& child : childrenOf(parseCode(code))) keys.emplace_back(child);
  writeKeys(sink, keys);
}

void compactCodes(const val& sink, const val& codes) { writeKeys(sink, compact(keysOf({codes}))); }
void unite(const val& sink, const val& a, const val& b) { writeKeys(sink, compact(keysOf({a, b}))); }

void uncompactCodes(const val& sink, const val& codes, double level) {
  writeKeys(sink, uncompact(keysOf({codes}), checkedLevel(level)));
}

template <auto Operation>
void combine(const val& sink, const val& a, const val& b) {
  CellKeys first = keysOf({a});
  writeKeys(sink, Operation(std::move(first), keysOf({b})));
}

val toGeoSotList(const val& source) {
  std::vector<uint32_t> halves;
  std::vector<uint32_t> heights;
  std::vector<uint8_t> levels;
  std::optional<CellKey> first;
  readList(source, [&](size_t index, std::span<const CellKey> keys) {
    for (const CellKey key : keys) {
      if (!first) first = key;
      checkDimensions(*first, key);
      GeoSot64 twin;
      naming("Code", index++, [&] { twin = toGeoSot64(key.cell()); });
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

void fromGeoSotList(const val& sink, const val& packed) {
  const GeoSotList cells(packed);
  writeKeys(sink, fromGeoSot64(cells.size(), std::cref(cells)));
}

}  // namespace

void readList(const val& source, const std::function<void(size_t, std::span<const CellKey>)>& take) {
  const size_t count = countOf(source);
  CellKeys keys(std::min(count, kCodesInChunk));
  for (size_t first = 0; first < count; first += kCodesInChunk) {
    const std::vector<uint8_t> text = toVector<uint8_t>(source.call<val>("chunkAt", first));
    keys.resize(std::min(count - first, kCodesInChunk));
    readCodes({reinterpret_cast<const char*>(text.data()), text.size()}, source["offset"].as<size_t>() + first, keys);
    take(first, keys);
  }
}

EMSCRIPTEN_BINDINGS(codeLists) {
  using emscripten::function;
  function("encodeMany", guarded<&encodeMany>);
  function("decodeMany", guarded<&decodeMany>);
  function("children", guarded<&children>);
  function("compact", guarded<&compactCodes>);
  function("uncompact", guarded<&uncompactCodes>);
  function("union", guarded<&unite>);
  function("intersection", guarded<&combine<&intersectionOf>>);
  function("difference", guarded<&combine<&differenceOf>>);
  function("toGeoSOT64", guarded<&toGeoSotList>);
  function("fromGeoSOT64", guarded<&fromGeoSotList>);
}

}  // namespace bdg
