declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', listener: (tag: string, attributes: () => Record<string, string | undefined>) => void): void;
    on(event: 'text', listener: (text: string) => void): void;
    parse(xml: string): void;
  }
}
