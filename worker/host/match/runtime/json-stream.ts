// A JSON response that is produced only as fast as it is read.

/** Enough for the whole record of a usual match of Ringo. */
const CHARACTERS_PER_CHUNK = 256_000;

/** Shorter than `CHARACTERS_PER_CHUNK` only if the parts have run out. */
function takeChunk(parts: Iterator<string>): string {
  let chunk = '';
  while (chunk.length < CHARACTERS_PER_CHUNK) {
    const part = parts.next();
    if (part.done) break;
    chunk += part.value;
  }
  return chunk;
}

/**
 * Throws what `parts` throws within the first chunk. After that, an error breaks the response off,
 * so that it is not valid JSON.
 */
export function streamJson(parts: Iterator<string>): Response {
  const headers = { 'Content-Type': 'application/json' };
  const first = takeChunk(parts);
  if (first.length < CHARACTERS_PER_CHUNK) return new Response(first, { headers });

  const encoder = new TextEncoder();
  const source: UnderlyingSource<Uint8Array> = {
    start: (controller) => controller.enqueue(encoder.encode(first)),
    async pull(controller) {
      // A fast reader would otherwise keep the thread, which other matches share, until the end.
      await scheduler.wait(1);
      const chunk = takeChunk(parts);
      if (chunk) controller.enqueue(encoder.encode(chunk));
      else controller.close();
    },
  };
  return new Response(new ReadableStream(source, { highWaterMark: 0 }), { headers });
}
