import { Unzip, UnzipInflate, unzipSync, type UnzipFileInfo } from 'fflate';
import { GridError, shown } from '../error.js';
import { checkSize, damaged } from './bytes.js';
import type { Work } from './work.js';

/** Deflate packs at most about a thousand bytes into one. */
const BYTES_AT_A_TIME = 4096;
const MOST_MEMBERS = 65_535;

/** A zip archive, without its folders and the shadow files of macOS. */
export class Archive {
  readonly #members = new Map<string, UnzipFileInfo>();
  #unpackedSize = 0;

  constructor(private readonly bytes: Uint8Array) {
    let count = 0;
    const filter = (member: UnzipFileInfo) => {
      if (++count > MOST_MEMBERS)
        throw new GridError('too-large', `The archive has more than ${MOST_MEMBERS} files.`, {
          what: 'files',
          limit: MOST_MEMBERS,
        });
      if (!/(^|[/\\])(__MACOSX[/\\]|\._)|[/\\]$/.test(member.name)) this.#members.set(member.name, member);
      return false;
    };
    try {
      unzipSync(bytes, { filter });
    } catch (cause) {
      throw damaged(cause);
    }
  }

  names(pattern = /./): string[] {
    return [...this.#members.keys()].filter((name) => pattern.test(name));
  }

  /** The members with such names. Their sizes are checked before anything is unpacked, and they are held to those. */
  *unpack(pattern: RegExp): Work<Map<string, Uint8Array>> {
    const sizes = new Map(this.names(pattern).map((name) => [name, this.#members.get(name)!.originalSize]));
    for (const size of sizes.values()) checkSize((this.#unpackedSize += size));
    if (this.bytes[6] & 1)
      throw new GridError('invalid-file', 'The archive has a password. Zip it without one.', { problem: 'password' });

    const files = new Map([...sizes].map(([name, size]) => [name, new Uint8Array(size)]));
    const unzip = new Unzip((member) => {
      const file = sizes.has(member.name) && files.get(member.name);
      if (!file) return;
      let size = 0;
      member.ondata = (error, chunk, isLast) => {
        if (error) throw error;
        size += chunk.length;
        if (isLast ? size !== file.length : size > file.length)
          throw new Error(`${shown(member.name)} has a wrong size`);
        file.set(chunk, size - chunk.length);
        if (isLast) sizes.delete(member.name);
      };
      member.start();
    });
    unzip.register(UnzipInflate);
    try {
      for (let start = 0; sizes.size > 0; start += BYTES_AT_A_TIME) {
        if (start >= this.bytes.length) throw new Error(`${shown([...sizes.keys()][0])} is missing`);
        unzip.push(this.bytes.subarray(start, start + BYTES_AT_A_TIME));
        yield;
      }
    } catch (cause) {
      throw damaged(cause);
    }
    return files;
  }
}
