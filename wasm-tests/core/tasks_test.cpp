#include <doctest/doctest.h>

#include "scene.h"
#include "tasks/remote.h"
#include "tasks/thread_pool.h"
#include "tasks/tile_stream.h"

namespace bdg::test {
namespace {

bool sameBytes(const Instances& a, const Instances& b) {
  return a.count == b.count && a.origin == b.origin &&
         std::ranges::equal(a.buffer.bytes().first(a.byteSize()), b.buffer.bytes().first(b.byteSize()));
}

void carry(RemoteExecutor& executor, uint32_t id, RemoteWorker& worker) {
  while (const std::optional<ByteWriter> request = executor.requestFor(id)) {
    const Job::Reply reply = worker.serve(request->bytes());
    Buffer copy(reply.bulk.size() + reply.rest.bytes().size());
    std::ranges::copy(reply.rest.bytes(), std::ranges::copy(reply.bulk, copy.bytes().begin()).out);
    executor.receive(id, std::move(copy), reply.bulk.size());
  }
}

}  // namespace

TEST_CASE("the queue gives the most urgent job first, and forgets those let go") {
  JobQueue queue;
  std::vector<std::shared_ptr<TileJob>> jobs;
  for (const double priority : {1, 3, 2, 3}) {
    queue.push(jobs.emplace_back(std::make_shared<TileJob>()));
    jobs.back()->priority = priority;
  }
  jobs[0]->priority = 9;
  jobs[2].reset();
  for (const size_t expected : {0, 1, 3, 2}) CHECK(queue.pop() == jobs[expected]);
}

TEST_CASE("a remote worker makes the same tiles, also after another has died with them") {
  Random random(8);
  RemoteExecutor executor;
  std::vector<std::shared_ptr<TileJob>> jobs;
  for (size_t i = 0; i < kVolumesKept + 10; ++i) {
    const auto& job = jobs.emplace_back(std::make_shared<TileJob>());
    job->volume = i % 3 == 2 ? jobs.front()->volume : anyVolume(random, anyPlace(random), 0.001);
    job->spec = rootOf(*job->volume, {.kind = i % 2 == 0 ? TileKind::Shell : TileKind::Boxes, .finest = 7});
    executor.submit(job);
  }
  for (int i = 0; i < 5; ++i) CHECK(executor.requestFor(1).has_value());
  executor.lose(1);
  RemoteWorker worker;
  carry(executor, 2, worker);

  for (const auto& job : jobs) {
    REQUIRE(job->isFinished());
    const Tile here = generateTile(*job->volume, job->spec, false);
    const Tile there = job->take();
    CHECK(sameBytes(there.instances, here.instances));
    CHECK(there.slots == here.slots);
  }
}

TEST_CASE("stress: streams and views share the threads and the pool, and come and go in mid-generation") {
  Random random(7);
  ThreadPool threads(3, [] {});
  const auto airspace = std::make_shared<Airspace>();
  for (int round = 0; round < 30; ++round) {
    airspace->put({0, anyVolume(random, {117, 39}, 0.002)});
    View view(airspace, threads);
    view.setOptions(allAt(7, random.among({TileKind::Boxes, TileKind::Shell})));
    TileStream whole(airspace->zone(0), 7, Containment::Overlap, threads);
    Int count = 0;
    for (TileStream::Status status{}; status != TileStream::Status::Ended;) {
      if (random.chance(0.02)) TileStream(airspace->zone(0), 7, Containment::Inside, threads).advance();
      view.update(lookAt({117, 39, 900}, {117 + random.real(-0.01, 0.01), 39, 0}), 1000 * random.real(0, 1));
      status = whole.advance();
      count += whole.current().count;
      std::this_thread::yield();
    }
    CHECK(count == countOf(airspace->zone(0).volume, 7));
  }
}

}  // namespace bdg::test
