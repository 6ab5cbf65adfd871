// What Chrome has and Node 20 lacks, for unit tests of the extension's code.
import messages from '../../public/_locales/en/messages.json' with { type: 'json' };

globalThis.chrome ??= {
  i18n: { getMessage: (key, parts) => messages[key].message.replace(/\$(\d)/g, (_, at) => [parts].flat()[at - 1]) },
};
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
