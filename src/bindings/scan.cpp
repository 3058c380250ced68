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

std::unique_ptr<ScanBinding> startScan(const val& bytes, int kind, bool isFirst, bool isLast, bool onWorker) {
  const ScanRequest request{static_cast<ScanKind>(kind), isFirst, isLast};
  auto scan = std::make_unique<ScanBinding>(std::make_shared<ScanJob>(bytes["length"].as<size_t>(), request));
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
  const auto& [outcome, end, text, shapes, features] = self.job->result();
  val result = val::object();
  result.set("outcome", static_cast<int>(outcome));
  result.set("end", end);
  result.set("text", bytesOf(text).call<val>("slice"));
  result.set("shapeBytes", bytesOf(shapes.bytes).call<val>("slice"));
  result.set("shapeStarts", copyOf(shapes.starts));
  result.set("features", copyOf(features));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(scan) {
  emscripten::function("startScan", guarded<&startScan>);
  emscripten::class_<ScanBinding>("Scan").function("result", guarded<&resultOf>);
}

}  // namespace bdg
