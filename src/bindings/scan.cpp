#include "bindings/scan.h"

#include "bindings/engine.h"
#include "bindings/guard.h"
#include "bindings/values.h"

namespace bdg {
namespace {

val bytesOf(const auto& items) {
  const std::span bytes = std::as_bytes(std::span(items));
  return viewOf(std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()));
}

std::unique_ptr<ScanBinding> startScan(const val& bytes, int kind, bool isFirst, bool isLast, uint32_t depth, int next,
                                       bool onWorker) {
  const ScanRequest request{static_cast<ScanKind>(kind), isFirst, isLast, depth, static_cast<RunStart>(next)};
  // Into shared memory, V8 copies byte by byte unless both sides are aligned alike.
  const size_t skew = bytes["byteOffset"].as<size_t>() % 8;
  auto scan = std::make_unique<ScanBinding>(std::make_shared<ScanJob>(bytes["length"].as<size_t>(), skew, request));
  bytesOf(scan->job->text()).call<void>("set", bytes);
  if (onWorker) {
    executor().submit(scan->job);
  } else {
    scan->job->run();
  }
  return scan;
}

/// Undefined until it is finished.
val resultOf(const ScanBinding& self) {
  if (!self.job->isFinished()) return val::undefined();
  const Scan& scan = self.job->result();
  val result = val::object();
  for (const auto& [name, number] : {std::pair{"outcome", static_cast<uint32_t>(scan.outcome)},
                                     {"end", scan.end},
                                     {"cutShape", scan.cutShape},
                                     {"cutList", scan.cutList},
                                     {"depth", scan.depth},
                                     {"positions", scan.positions},
                                     {"next", static_cast<uint32_t>(scan.next)}}) {
    result.set(name, number);
  }
  result.set("text", bytesOf(scan.text).call<val>("slice"));
  result.set("shapeBytes", bytesOf(scan.shapes.bytes).call<val>("slice"));
  result.set("shapeStarts", copyOf(scan.shapes.starts));
  result.set("shapeOffsets", copyOf(scan.shapeOffsets));
  result.set("features", copyOf(scan.features));
  return result;
}

void replaceShape(const ScanBinding& self, uint32_t shape, size_t size) {
  CompactShapes& shapes = self.job->result().shapes;
  shapes.bytes.reserve(size);
  shapes.starts[shape] = shapes.bytes.size();
}

void appendToShape(const ScanBinding& self, const val& more) {
  std::string& bytes = self.job->result().shapes.bytes;
  const size_t size = bytes.size();
  bytes.resize(size + more["length"].as<size_t>());
  bytesOf(std::span(bytes).subspan(size)).call<void>("set", more);
}

}  // namespace

EMSCRIPTEN_BINDINGS(scan) {
  emscripten::function("startScan", guarded<&startScan>);
  emscripten::class_<ScanBinding>("Scan")
      .function("result", guarded<&resultOf>)
      .function("replaceShape", guarded<&replaceShape>)
      .function("appendToShape", guarded<&appendToShape>);
}

}  // namespace bdg
