/** A copy of a JSON value, with each string in it changed. Keys stay as they are. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  return value === undefined
    ? value
    : JSON.parse(JSON.stringify(value), (_, field) => (typeof field === 'string' ? change(field) : field));
}
