#include "tasks/remote.h"

#include <algorithm>
#include <bitset>

namespace bdg {
namespace {

struct RequestHead {
  std::bitset<kVolumesKept> forget;
  bool hasJob = false, hasVolume = false;
  size_t place = 0;
  TileSpec spec;
};

}  // namespace

std::optional<ByteWriter> RemoteExecutor::requestFor(uint32_t worker) {
  const JobRef job = queue_.pop();
  try {
    return workers_[worker].requestFor(job);
  } catch (const std::bad_alloc&) {
    if (job) job->state = Job::State::OutOfMemory;
    return std::nullopt;
  }
}

std::optional<ByteWriter> RemoteExecutor::Worker::requestFor(const JobRef& job) {
  RequestHead head{.hasJob = job != nullptr, .hasVolume = job != nullptr};
  for (size_t place = 0; place < kVolumesKept; ++place) {
    if (!volumes[place]) continue;
    const VolumeRef volume = volumes[place]->lock();
    head.forget[place] = !volume;
    if (!volume) volumes[place].reset();
    if (job && volume == job->volume) {
      head.hasVolume = false;
      head.place = place;
    }
  }
  if (!job && head.forget.none()) return std::nullopt;

  if (job) head.spec = job->spec;
  if (head.hasVolume) head.place = nextPlace++ % kVolumesKept;
  ByteWriter request;
  request.write(head);
  if (head.hasVolume) job->volume->write(request);
  running.push_back(job);
  if (head.hasVolume) volumes[head.place] = job->volume;
  return request;
}

void RemoteExecutor::receive(uint32_t worker, Buffer reply, size_t instanceBytes) {
  Worker& from = workers_.at(worker);
  const JobRef job = from.running.front().lock();
  from.running.pop_front();
  // The volume may be what the worker could not hold.
  if (reply.bytes().empty()) from.volumes = {};
  if (!job) return;
  try {
    if (reply.bytes().empty()) throw std::bad_alloc();
    ByteReader rest(reply.bytes().subspan(instanceBytes));
    job->tile = Tile::read(rest);
    job->tile.instances.buffer = std::move(reply);
    job->state = Job::State::Done;
  } catch (const std::bad_alloc&) {
    job->state = Job::State::OutOfMemory;
  }
}

void RemoteExecutor::lose(uint32_t worker) {
  const auto lost = workers_.extract(worker);
  if (!lost) return;
  for (const std::weak_ptr<Job>& running : lost.mapped().running) {
    if (const JobRef job = running.lock()) queue_.push(job);
  }
}

RemoteWorker::Reply RemoteWorker::serve(std::span<const std::byte> request) {
  ByteReader in(request);
  const auto head = in.read<RequestHead>();
  for (size_t place = 0; place < kVolumesKept; ++place) {
    if (head.forget[place]) volumes_[place].reset();
  }
  VolumeRef& volume = volumes_[head.place];
  if (head.hasVolume) {
    volume.reset();
    volume = readVolume(in);
  }
  if (head.hasJob && !volume) throw std::bad_alloc();

  Tile tile = head.hasJob ? generateTile(*volume, head.spec, false) : Tile();
  Reply reply{.instances = tile.instances.buffer.bytes()};
  tile.write(reply.rest);
  reply.buffer = std::move(tile.instances.buffer);
  return reply;
}

}  // namespace bdg
