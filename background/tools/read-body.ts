function decoderFor({ headers }: Response): TextDecoderStream {
  const charset = /;\s*charset="?([\w:.-]+)/i.exec(headers.get('content-type') ?? '')?.[1];
  try {
    return new TextDecoderStream(charset);
  } catch {
    // Servers also declare names that are no charset, such as "binary".
    return new TextDecoderStream('utf-8', { fatal: true });
  }
}

/** Stops reading at the limit, so that an endless body cannot fill the worker. */
export function readBody(response: Response, maxBytes: number): Promise<string> {
  let bytes = 0;
  const limiter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw new Error(`The response is over ${maxBytes / 2 ** 20} MB.`);
      stream.enqueue(chunk);
    },
  });
  const limited = (response.body ?? new Blob().stream()).pipeThrough(limiter).pipeThrough(decoderFor(response));
  return Array.fromAsync(limited).then((pieces) => pieces.join(''));
}
