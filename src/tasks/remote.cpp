#include "tasks/remote.h"

#include <algorithm>
#include <bitset>

#include "tasks/volume_message.h"

namespace bdg {
namespace {

struct RequestHead {
  std::bitset<kVolumesKept> forget;
  Job::Server server = nullptr;  ///< Null if there are only volumes to forget.
  std::optional<size_t> place;   ///< Of the job's volume.
  bool hasVolume = false;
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
  const VolumeRef needed = job ? job->volumeToSend() : nullptr;
  RequestHead head{.server = job ? job->server() : nullptr, .hasVolume = needed != nullptr};
  for (size_t place = 0; place < kVolumesKept; ++place) {
    if (!volumes[place]) continue;
    const VolumeRef volume = volumes[place]->lock();
    head.forget[place] = !volume;
    if (!volume) volumes[place].reset();
    if (volume && volume == needed) {
      head.hasVolume = false;
      head.place = place;
    }
  }
  if (!job && head.forget.none()) return std::nullopt;

  if (head.hasVolume) head.place = nextPlace++ % kVolumesKept;
  ByteWriter request;
  request.write(head);
  if (head.hasVolume) writeVolume(request, *needed);
  if (job) job->writeRequest(request);
  running.push_back(job);
  if (head.hasVolume) volumes[*head.place] = needed;
  return request;
}

void RemoteExecutor::receive(uint32_t worker, Buffer reply, size_t bulkBytes) {
  Worker& from = workers_.at(worker);
  const JobRef job = from.running.front().lock();
  from.running.erase(from.running.begin());
  // The volume may be what the worker could not hold.
  if (reply.bytes().empty()) from.volumes = {};
  if (!job) return;
  try {
    if (reply.bytes().empty()) throw std::bad_alloc();
    job->readReply(std::move(reply), bulkBytes);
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

Job::Reply RemoteWorker::serve(std::span<const std::byte> request) {
  ByteReader in(request);
  const auto head = in.read<RequestHead>();
  for (size_t place = 0; place < kVolumesKept; ++place) {
    if (head.forget[place]) volumes_[place].reset();
  }
  if (head.hasVolume) {
    volumes_[*head.place].reset();
    volumes_[*head.place] = readVolume(in);
  }
  const VolumeRef volume = head.place ? volumes_[*head.place] : nullptr;
  if (head.place && !volume) throw std::bad_alloc();
  if (head.server != nullptr) return head.server(volume, in);
  Job::Reply done;
  done.rest.write(true);  // An empty reply would say that memory ran out.
  return done;
}

}  // namespace bdg
