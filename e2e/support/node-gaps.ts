// What Chrome has and Node 20 lacks, for unit tests of the extension's code.
Uint8Array.prototype.toHex ??= function () {
  return Buffer.from(this).toString('hex');
};
Promise.withResolvers ??= () => {
  const settlers = {};
  return Object.assign(settlers, {
    promise: new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject })),
  });
};
Map.groupBy ??= (items, keyOf) =>
  items.reduce((map, item) => map.set(keyOf(item), [...(map.get(keyOf(item)) ?? []), item]), new Map());
RegExp.escape ??= (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
