/** Returns a function that takes text in any pieces, and passes on each whole JSON message. */
export function jsonReader<Message>(onMessage: (message: Message) => void, separator = '\n'): (text: string) => void {
  let pending = '';
  return (text) => {
    const parts = text.split(separator);
    parts[0] = pending + parts[0];
    pending = parts.pop() ?? '';
    for (const part of parts) if (part.trim()) onMessage(JSON.parse(part));
  };
}

export function jsonLine(message: unknown): string {
  return `${JSON.stringify(message)}\n`;
}
