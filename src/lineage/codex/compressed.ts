import { Decompress } from 'fzstd';
import type { File } from '../../untrusted/folder.ts';

/** A compressed rollout cannot be sought in, so only this much of it is read. */
const OUTPUT_LIMIT = 4 << 20;
const STEP = 16 << 10;
/** The decoder allocates whatever window a frame asks for. Codex's level needs 2 MiB. */
const WINDOW_LIMIT = 8 << 20;

/** The start of a zstd file, as a file. It is empty if that is not zstd. */
export function decompressed(file: File): File {
  const chunks: Uint8Array[] = [];
  let [offset, size] = [0, 0];
  const stream = new Decompress((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= OUTPUT_LIMIT) throw new RangeError('past the limit');
  });
  try {
    for (const isSafe = windowSize(file.read(0, 18)) <= WINDOW_LIMIT; isSafe && offset < file.size; offset += STEP) {
      stream.push(file.read(offset, STEP), offset + STEP >= file.size);
      if (offset > OUTPUT_LIMIT) break;
    }
  } catch {
    // Damaged, or past the limit: what was unpacked so far still stands.
  }
  const bytes = Buffer.concat(chunks);
  return { ...file, size: bytes.length, read: (start, length) => bytes.subarray(start, start + length) };
}

/** From the frame header, RFC 8878 section 3.1.1.1. */
function windowSize(header: Buffer): number {
  const [flags = 0, descriptor = 0] = header.subarray(4);
  const isSingleSegment = flags & 0x20;
  if (!isSingleSegment) return 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  const sizeField = header.subarray(5 + ([0, 1, 2, 4][flags & 3] ?? 0)).subarray(0, 1 << (flags >> 6));
  return sizeField.reduceRight((size, byte) => size * 256 + byte, 0);
}
