#include "bindings/engine.h"

#include <emscripten/em_js.h>
#include <malloc.h>

#include "bindings/guard.h"
#include "bindings/values.h"
#include "tasks/remote.h"
#include "tasks/thread_pool.h"

namespace bdg {
namespace {

size_t heapBytes() { return mallinfo().uordblks - Buffer::idleBytes(); }

}  // namespace

#ifdef __EMSCRIPTEN_PTHREADS__

// clang-format off
EM_JS(void, wakeMainThread, (), { postMessage('wake'); });
EM_JS(void, linkPart, (const uint8_t* bytes, size_t size), {
  const part = new WebAssembly.Module(new Uint8Array(wasmMemory.buffer, bytes, size).slice());
  new WebAssembly.Instance(part, { 'primary': wasmExports });
});
// clang-format on

namespace {

/// Never destroyed: JavaScript ends the threads, and drops the whole module.
ThreadPool* threads = nullptr;

/// The parts of the module that have been fetched. A thread that waits for jobs hears no message, so it finds them
/// here.
std::array<std::vector<uint8_t>, 2> parts;
std::atomic<size_t> sharedParts = 0;
size_t bytesOfParts = 0;

void sharePart(const val& binary) {
  std::vector<uint8_t>& part = parts.at(sharedParts) = toVector<uint8_t>(binary);
  bytesOfParts += malloc_usable_size(part.data()) + sizeof(size_t);
  ++sharedParts;
}

void linkNewParts() {
  thread_local size_t linked = 0;
  for (; linked < sharedParts; ++linked) linkPart(parts[linked].data(), parts[linked].size());
}

void startThreads(size_t most) { threads = new ThreadPool(most, &wakeMainThread, &linkNewParts); }

void closeThreads() { threads->close(); }

/// Without the threads' stacks and the parts, which come once and stay.
double allocatedBytes() {
  constexpr size_t kStack = size_t{256} << 10;
  return static_cast<double>(heapBytes() - threads->threads() * kStack - bytesOfParts);
}

}  // namespace

Executor& executor() { return *threads; }

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::function("startThreads", guarded<&startThreads>);
  emscripten::function("sharePart", guarded<&sharePart>);
  emscripten::function("closeThreads", &closeThreads);
  emscripten::function("allocatedBytes", &allocatedBytes);
}

#else

namespace {

RemoteExecutor remote;
RemoteWorker server;

val bytesOf(std::span<const std::byte> bytes) {
  return viewOf(std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()));
}

size_t waitingJobs() { return remote.waiting(); }

val requestFor(uint32_t worker) {
  const std::optional<ByteWriter> request = remote.requestFor(worker);
  return request ? bytesOf(request->bytes()).call<val>("slice") : val::undefined();
}

void receiveReply(uint32_t worker, const val& bytes, size_t bulkBytes) {
  Buffer reply;
  try {
    if (const auto size = bytes["length"].as<size_t>(); size > 0) reply = Buffer(size);
    bytesOf(reply.bytes()).call<void>("set", bytes);
  } catch (const std::bad_alloc&) {
    reply = {};
  }
  remote.receive(worker, std::move(reply), bulkBytes);
}

void loseWorker(uint32_t worker) { remote.lose(worker); }

/// In a worker. `send` is called with the two halves of the reply.
void serve(const val& request, const val& send) {
  const std::vector<uint8_t> bytes = toVector<uint8_t>(request);
  const Job::Reply reply = server.serve(std::as_bytes(std::span(bytes)));
  send(bytesOf(reply.bulk), bytesOf(reply.rest.bytes()));
}

}  // namespace

Executor& executor() { return remote; }

EMSCRIPTEN_BINDINGS(engine) {
  using emscripten::function;
  function("waitingJobs", &waitingJobs);
  function("requestFor", guarded<&requestFor>);
  function("receiveReply", guarded<&receiveReply>);
  function("loseWorker", guarded<&loseWorker>);
  function("serve", guarded<&serve>);
  function("allocatedBytes", &heapBytes);
}

#endif

}  // namespace bdg
