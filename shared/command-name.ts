/** The name after `/` in chat. */
export function commandOf(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join('-') ?? 'workflow'
  );
}
