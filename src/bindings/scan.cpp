// Compiled for speed.
#include "bindings/engine.h"
#include "bindings/guard.h"
#include "bindings/values.h"
#include "tasks/scan_job.h"

namespace bdg {
namespace {

/// A worker may still hold the job when JavaScript gives it up.
struct ScanBinding {
  std::shared_ptr<ScanJob> job;
};

std::unique_ptr<ScanBinding> startScan(const val& bytes, int kind, bool isFirst, bool isLast, bool onWorker) {
  std::string piece(bytes["length"].as<size_t>(), '\0');
  viewOf(std::span(reinterpret_cast<const uint8_t*>(piece.data()), piece.size())).call<void>("set", bytes);
  auto scan = std::make_unique<ScanBinding>(
      std::make_shared<ScanJob>(std::move(piece), ScanRequest{static_cast<ScanKind>(kind), isFirst, isLast}));
  if (onWorker) {
    executor().submit(scan->job);
  } else {
    scan->job->run();
  }
  return scan;
}

template <class Number>
val copyAs(const auto& items) {
  const std::span bytes = std::as_bytes(std::span(items));
  return viewOf(std::span(reinterpret_cast<const Number*>(bytes.data()), bytes.size() / sizeof(Number)))
      .template call<val>("slice");
}

/// Undefined until it is finished.
val resultOf(const ScanBinding& self) {
  if (!self.job->isFinished()) return val::undefined();
  const auto& [outcome, end, text, coordinates] = self.job->result();
  val result = val::object();
  result.set("outcome", static_cast<int>(outcome));
  result.set("end", end);
  result.set("text", copyAs<uint8_t>(text));
  result.set("lonLat", copyOf(coordinates.lonLat));
  result.set("heights", copyOf(coordinates.heights));
  result.set("ringSizes", copyOf(coordinates.ringSizes));
  result.set("partSizes", copyOf(coordinates.partSizes));
  result.set("shapes", copyAs<uint32_t>(coordinates.shapes));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(scan) {
  emscripten::function("startScan", guarded<&startScan>);
  emscripten::class_<ScanBinding>("Scan").function("result", guarded<&resultOf>);
}

}  // namespace bdg
