#include "tasks/tile_job.h"

namespace bdg {

Tile TileJob::take() {
  checkResult();
  return std::move(tile_);
}

bool TileJob::advance() {
  tile_ = generateTile(*volume, spec, cancelled);
  return true;
}

Job::Server TileJob::server() const {
  return [](const VolumeRef& source, ByteReader& request) {
    Tile tile = generateTile(*source, request.read<TileSpec>(), false);
    Reply reply{.bulk = tile.instances.buffer.bytes()};
    tile.write(reply.rest);
    reply.buffer = std::move(tile.instances.buffer);
    return reply;
  };
}

void TileJob::readReply(Buffer reply, size_t bulkBytes) {
  ByteReader rest(reply.bytes().subspan(bulkBytes));
  tile_ = Tile::read(rest);
  tile_.instances.buffer = std::move(reply);
}

}  // namespace bdg
