/** The same text, in pieces that each end with a line. */
export async function* inWholeLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of chunks) {
    const text = rest + chunk;
    rest = text.slice(text.lastIndexOf('\n') + 1);
    yield text.slice(0, text.length - rest.length);
  }
}
